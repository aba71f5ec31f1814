import { Button, Checkbox, FileButton, Group } from '@mantine/core';
import { t } from 'i18next';
import { Eye, Paperclip } from 'lucide-react';
import {
  type ClipboardEvent,
  type DragEvent,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useRef,
  useState,
} from 'react';
import { useSnapshot } from 'valtio';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { suggestionIn } from '../../../../models/rules/comments/suggestions.ts';
import { isReady } from '../../../sync/composer-content.ts';
import {
  type ComposerSlot,
  changeComposer,
  closeComposer,
  focus,
  isUnchangedEdit,
  keyOf,
  sendComposer,
  typeInComposer,
  useUnsentComment,
} from '../../../sync/composers.ts';
import { connection } from '../../../sync/socket.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import { Problem } from '../../../ui/States.tsx';
import { CommentFrame } from '../common/CommentFrame.tsx';
import classes from '../common/comments.module.css';
import { usePlace } from '../common/use-place.ts';
import { CommentBody } from '../suggestions/CommentBody.tsx';
import { RangePicker } from '../suggestions/RangePicker.tsx';
import { caretIn, SuggestButton } from '../suggestions/SuggestButton.tsx';
import { useLineRange } from '../suggestions/use-line-range.ts';
import { Uploads } from './Attachments.tsx';
import { MentionInput } from './MentionInput.tsx';
import { PostButton } from './PostButton.tsx';
import { attachFiles } from './uploads.ts';

function Sending({
  slot,
  isEdit,
  words,
}: {
  slot: ComposerSlot;
  isEdit: boolean;
  words: ReactNode;
}): ReactNode {
  const isLive = useSnapshot(connection()).state === 'live';
  const status = t(isLive ? 'comments.sending' : 'comments.waiting');
  if (!isEdit)
    return (
      <CommentFrame user={slot.user} byline={status}>
        {words}
      </CommentFrame>
    );
  return (
    <>
      {words}
      <span className={classes.hint}>{status}</span>
    </>
  );
}

interface Props {
  slot: ComposerSlot;
  /** The composer is always shown, so it has no Cancel button. */
  isPermanent?: boolean;
  /** The comment or saved draft that the slot edits, as it is now. */
  editing?: Pick<Comment, 'body' | 'edits' | 'context'> & Partial<Pick<Comment, 'erased'>>;
  /** The comment that the slot replies to. */
  answering?: Comment;
}

/** Writes the comment for a slot. */
export function Composer({ slot, isPermanent, editing, answering }: Props): ReactNode {
  const unsent = useUnsentComment(slot);
  const { text = '', uploads = [], isTask = false } = unsent ?? {};
  const place = usePlace(slot, unsent, answering?.context);
  const range = useLineRange(slot, unsent, place);
  const lines = range?.lines ?? editing?.context.lines ?? place.lines;
  const input = useRef<HTMLTextAreaElement>(null);
  const [wantsPreview, setWantsPreview] = useState(false);
  const [isDropping, setDropping] = useState(false);
  const wantsFocus = useSnapshot(focus()).wanted === keyOf(slot);

  useEffect(() => {
    if (!wantsFocus) return;
    input.current?.focus();
    const caret = caretIn(input.current?.value ?? '');
    input.current?.setSelectionRange(caret, caret);
    focus().wanted = null;
  }, [wantsFocus]);

  /** The box is about to go. In a diff, the focus returns to the row that it was opened on. */
  function leave(): void {
    input.current?.closest<HTMLElement>('[data-row]')?.focus({ preventScroll: true });
  }

  function cancel(): void {
    leave();
    closeComposer(slot);
  }

  function send(isPrivate: boolean, notifies = false): void {
    if (!unsent) return;
    // An unchanged comment keeps its idempotency key, so a retry cannot post it twice.
    const isAsBefore =
      unsent.replaces === editing?.edits &&
      Boolean(unsent.isPrivate) === isPrivate &&
      Boolean(unsent.notifies) === notifies;
    if (!isAsBefore) changeComposer(slot, { replaces: editing?.edits, isPrivate, notifies });
    if (isReady(unsent)) leave();
    void sendComposer(slot);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.defaultPrevented) return;
    if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) send(event.shiftKey);
    // Escape is too easily pressed to throw anything away.
    const isBlank = text === '' && uploads.length === 0;
    if (event.key === 'Escape' && (isBlank || isUnchangedEdit(unsent))) cancel();
  }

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

  const words = <CommentBody text={text} lines={lines} />;
  if (unsent?.sending)
    return <Sending slot={slot} isEdit={Boolean(editing || slot.edit)} words={words} />;
  const newKind = slot.context.comment ? 'reply' : 'comment';
  const kind = slot.edit ? 'edit' : newKind;
  const hasSaveConflict = editing && !editing.erased && editing.edits !== unsent?.original?.edits;
  const isNew = !editing && !slot.edit;
  const isSendable = unsent !== undefined && isReady(unsent);
  const action = t(isNew ? 'comments.post' : 'common.save');
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these are shortcuts to the buttons inside
    <div
      className={classes.composer}
      data-dropping={isDropping || undefined}
      onKeyDown={onKeyDown}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
      onPaste={onPaste}
    >
      {hasSaveConflict && (
        <>
          <Markdown text={editing.body} />
          <Problem>{t(slot.saved ? 'drafts.editedElsewhere' : 'comments.editedElsewhere')}</Problem>
        </>
      )}
      {slot.saved && !editing && <Problem>{t('drafts.gone')}</Problem>}
      {unsent?.error && (
        <Problem>
          {t(isNew && !unsent.isPrivate ? 'comments.notPosted' : 'comments.notSaved', {
            reason: unsent.error,
          })}
        </Problem>
      )}
      {range && (!answering || suggestionIn(text)) && <RangePicker range={range} />}
      <MentionInput
        topic={slot.topic}
        input={input}
        label={t(`comments.write.${kind}`)}
        text={text}
        onChange={(typed) => typeInComposer(slot, typed)}
      />
      {wantsPreview && text !== '' && (
        <section className={classes.preview} aria-label={t('comments.preview')}>
          {words}
        </section>
      )}
      <Uploads slot={slot} uploads={uploads} />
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
          {lines && <SuggestButton slot={slot} text={text} lines={lines} />}
        </Group>
        {kind === 'comment' && (
          <Checkbox
            size="xs"
            c="dimmed"
            label={t('tasks.moves.open')}
            checked={isTask}
            onChange={({ currentTarget }) =>
              changeComposer(slot, { isTask: currentTarget.checked })
            }
          />
        )}
        <Group gap="xs" ml="auto" wrap="nowrap">
          {!isPermanent && (
            <Button variant="default" onClick={cancel}>
              {t('common.cancel')}
            </Button>
          )}
          {isNew && (
            <Button
              variant="default"
              title={t('drafts.aboutSave')}
              disabled={!isSendable}
              onClick={() => send(true)}
            >
              {t('drafts.save')}
            </Button>
          )}
          <PostButton
            disabled={!isSendable}
            canNotify={isNew && slot.topic.startsWith('reviews/')}
            onPost={(notifies) => send(false, notifies)}
          >
            {hasSaveConflict ? t('comments.replace') : action}
          </PostButton>
        </Group>
      </Group>
    </div>
  );
}
