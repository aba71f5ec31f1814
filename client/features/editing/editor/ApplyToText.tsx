import { Button } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { suggestionIn } from '../../../../models/rules/comments/suggestions.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useName } from '../../../api/people.ts';
import { useIsDropped } from '../../comments/suggestions/use-is-dropped.ts';
import { applyEdits } from './edit-calls.ts';
import classes from './editor.module.css';

export function hasSuggestion({ body, context }: Comment): boolean {
  return context.lines !== undefined && suggestionIn(body) !== null;
}

interface Props {
  id: string;
  review: number;
  comment: Comment;
  isInText: boolean;
  /** Its number among the thread's suggestions, if there are several. */
  number?: number;
}

/**
 * Applies a comment's suggestion to the shared text, where the review's page would make a version.
 */
export function ApplyToText({ id, review, comment, isInText, number }: Props): ReactNode {
  const [isApplying, setApplying] = useState(false);
  const name = useName(comment.user) ?? comment.user;
  const isDropped = useIsDropped(review, comment);
  if (comment.appliedIn && !isDropped) return null;
  if (isInText) return <span className={classes.applied}>{t('editor.threads.applied')}</span>;

  function apply(): void {
    const body = { comment: comment.id, edits: comment.edits };
    setApplying(true);
    applyEdits(call('POST /edits/:id/suggestions', { params: { id }, body }))
      .catch(reportFailure)
      .finally(() => setApplying(false));
  }

  return (
    <Button h={26} variant="default" loading={isApplying} onClick={apply}>
      {number ? t('editor.threads.applyOne', { number, name }) : t('suggestions.apply')}
    </Button>
  );
}
