import { Button, Checkbox, Group } from '@mantine/core';
import { t } from 'i18next';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { useSnapshot } from 'valtio';
import { suggestionIn } from '../../../../models/rules/comments/suggestions.ts';
import { isReady } from '../../../sync/composer-content.ts';
import {
  type ComposerSlot,
  changeComposer,
  closeComposer,
  isUnchangedEdit,
  submitComposer,
  useUnsentComment,
} from '../../../sync/composers.ts';
import { connection } from '../../../sync/socket.ts';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import { Problem } from '../../../ui/States.tsx';
import { CommentFrame } from '../common/CommentFrame.tsx';
import classes from '../common/comments.module.css';
import { usePlace } from '../common/use-place.ts';
import { CommentBody } from '../suggestions/CommentBody.tsx';
import { RangePicker } from '../suggestions/RangePicker.tsx';
import { SuggestButton } from '../suggestions/SuggestButton.tsx';
import { useLineRange } from '../suggestions/use-line-range.ts';
import { Editor } from './Editor.tsx';
import { PostButton } from './PostButton.tsx';
import { type ComposerProps, labelOf } from './StandIn.tsx';
import { leaveBox } from './use-composer-focus.ts';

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

/** Writes the comment for a slot. */
export function CommentComposer({
  slot,
  isPermanent,
  editing,
  answering,
}: ComposerProps): ReactNode {
  const unsent = useUnsentComment(slot);
  const { text = '', uploads = [], isTask = false } = unsent ?? {};
  const place = usePlace(slot, unsent, answering?.context);
  const range = useLineRange(slot, unsent, place);
  const lines = range?.lines ?? editing?.context.lines ?? place.lines;
  const box = useRef<HTMLDivElement>(null);

  function cancel(): void {
    leaveBox(box.current);
    closeComposer(slot);
  }

  function send(isPrivate: boolean, notifies = false): void {
    if (unsent && isReady(unsent)) leaveBox(box.current);
    void submitComposer(slot, { replaces: editing?.edits, isPrivate, notifies });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) send(event.shiftKey);
    // Escape is too easily pressed to throw anything away.
    const isBlank = text === '' && uploads.length === 0;
    if (event.key === 'Escape' && (isBlank || isUnchangedEdit(unsent))) cancel();
  }

  const words = <CommentBody text={text} lines={lines} />;
  if (unsent?.sending)
    return <Sending slot={slot} isEdit={Boolean(editing || slot.edit)} words={words} />;
  const hasSaveConflict = editing && !editing.erased && editing.edits !== unsent?.original?.edits;
  const isNew = !editing && !slot.edit;
  const isSendable = unsent !== undefined && isReady(unsent);
  const action = t(isNew ? 'comments.post' : 'common.save');
  const above = (
    <>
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
    </>
  );
  return (
    <Editor
      slot={slot}
      label={labelOf(slot)}
      above={above}
      preview={words}
      tools={lines && <SuggestButton slot={slot} text={text} lines={lines} />}
      onKeyDown={onKeyDown}
    >
      {!slot.edit && !slot.context.comment && (
        <Checkbox
          size="xs"
          c="dimmed"
          label={t('tasks.moves.open')}
          checked={isTask}
          onChange={({ currentTarget }) => changeComposer(slot, { isTask: currentTarget.checked })}
        />
      )}
      <Group ref={box} gap="xs" ml="auto" wrap="nowrap">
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
    </Editor>
  );
}
