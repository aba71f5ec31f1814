import { Textarea } from '@mantine/core';
import { t } from 'i18next';
import type { KeyboardEvent, ReactNode } from 'react';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { isReady } from '../../../sync/composer-content.ts';
import {
  type ComposerSlot,
  submitComposer,
  typeInComposer,
  useUnsentComment,
} from '../../../sync/composers.ts';
import classes from '../common/comments.module.css';
import { leaveBox, useComposerFocus } from './use-composer-focus.ts';

export interface ComposerProps {
  slot: ComposerSlot;
  /** The composer is always shown, so it has no Cancel button. */
  isPermanent?: boolean;
  /** The comment or saved draft that the slot edits, as it is now. */
  editing?: Pick<Comment, 'body' | 'edits' | 'context'> & Partial<Pick<Comment, 'erased'>>;
  /** The comment that the slot replies to. */
  answering?: Comment;
}

export function labelOf({ edit, context }: ComposerSlot): string {
  if (edit) return t('comments.write.edit');
  return t(context.comment ? 'comments.write.reply' : 'comments.write.comment');
}

/** A plain box that takes the typing, and can post it, while the composer loads. */
export function StandIn({ slot, editing }: ComposerProps): ReactNode {
  const unsent = useUnsentComment(slot);
  const input = useComposerFocus(slot);

  function onKeyDown({ key, metaKey, ctrlKey, shiftKey }: KeyboardEvent): void {
    if (key !== 'Enter' || !(metaKey || ctrlKey)) return;
    // Only the composer can show an edit that was made elsewhere, so the server refuses to replace one.
    const replaces = editing && unsent?.original?.edits;
    if (unsent && isReady(unsent)) leaveBox(input.current);
    void submitComposer(slot, { replaces, isPrivate: shiftKey, notifies: false });
  }

  return (
    <div className={classes.composer} data-stands-in>
      <Textarea
        ref={input}
        aria-label={labelOf(slot)}
        placeholder={labelOf(slot)}
        dir="auto"
        rows={2}
        readOnly={unsent?.sending}
        value={unsent?.text ?? ''}
        onChange={({ currentTarget }) => typeInComposer(slot, currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
