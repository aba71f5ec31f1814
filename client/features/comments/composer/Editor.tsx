import { FileButton, Group } from '@mantine/core';
import { t } from 'i18next';
import { Eye, Paperclip } from 'lucide-react';
import {
  type ClipboardEvent,
  type DragEvent,
  type KeyboardEvent,
  type ReactNode,
  useLayoutEffect,
  useState,
} from 'react';
import { hasUnsettledUpload } from '../../../sync/composer-content.ts';
import { type ComposerSlot, typeInComposer, useUnsentComment } from '../../../sync/composers.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import classes from '../common/comments.module.css';
import { type FieldProps, MentionInput } from './MentionInput.tsx';
import { UploadList } from './UploadList.tsx';
import { attachFiles } from './uploads.ts';
import { useComposerFocus } from './use-composer-focus.ts';

interface Props extends FieldProps {
  slot: ComposerSlot;
  onKeyDown(event: KeyboardEvent): void;
  above?: ReactNode;
  /** What Preview shows, if that is not plain Markdown. */
  preview?: ReactNode;
  /** After the paper clip and Preview. */
  tools?: ReactNode;
  /** The rest of the row of buttons. */
  children?: ReactNode;
}

/** The box that all Markdown is written in, with attachments, Preview and mentions. */
export function Editor({
  slot,
  onKeyDown,
  above,
  preview,
  tools,
  children,
  ...field
}: Props): ReactNode {
  const { text = '', uploads = [] } = useUnsentComment(slot) ?? {};
  const input = useComposerFocus(slot);
  const [wantsPreview, setWantsPreview] = useState(false);
  const [isDropping, setDropping] = useState(false);

  // A form around it must not be sent without one of the files.
  const isWaiting = hasUnsettledUpload(uploads);
  useLayoutEffect(
    () => input.current?.setCustomValidity(isWaiting ? t('attachments.waiting') : ''),
    [input, isWaiting],
  );

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDropping(event.type === 'dragover');
    if (event.type === 'drop') attachFiles(slot, event.dataTransfer.files);
  }

  function onPaste(event: ClipboardEvent): void {
    // Office programs copy a picture of the text along with the text.
    if (event.clipboardData.files.length === 0 || event.clipboardData.types.includes('text/rtf'))
      return;
    event.preventDefault();
    attachFiles(slot, event.clipboardData.files);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these are shortcuts to the buttons inside
    <div
      className={classes.composer}
      data-dropping={isDropping || undefined}
      onKeyDown={(event) => event.defaultPrevented || onKeyDown(event)}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
      onPaste={onPaste}
    >
      {above}
      <MentionInput
        {...field}
        topic={slot.topic}
        input={input}
        text={text}
        onChange={(typed) => typeInComposer(slot, typed)}
      />
      {wantsPreview && text !== '' && (
        <section className={classes.preview} aria-label={t('comments.preview')}>
          {preview ?? <Markdown text={text} />}
        </section>
      )}
      <UploadList slot={slot} uploads={uploads} />
      <Group gap="xs">
        <Group gap={2} wrap="nowrap">
          <FileButton
            multiple
            onChange={(files) => attachFiles(slot, files)}
            inputProps={{
              onClick: ({ currentTarget }) => {
                currentTarget.value = '';
              },
            }}
          >
            {(picker) => (
              <IconButton small label={t('attachments.attach')} {...picker}>
                <Paperclip />
              </IconButton>
            )}
          </FileButton>
          <IconButton
            small
            label={t('comments.preview')}
            tip={t('comments.hint')}
            aria-pressed={wantsPreview}
            onClick={() => setWantsPreview(!wantsPreview)}
          >
            <Eye /> {t('comments.preview')}
          </IconButton>
          {tools}
        </Group>
        {children}
      </Group>
    </div>
  );
}
