import { Button, Group } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { asFailure } from '../../../api/failure.ts';
import { useUser } from '../../../api/session.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Problem } from '../../../ui/States.tsx';
import { applySuggestions, setCollected, useBatch } from './batch.ts';
import classes from './suggestions.module.css';

interface BarProps {
  review: number;
  label: string;
  onApply(): Promise<void>;
  /** More buttons, before the one that applies. */
  children?: ReactNode;
}

/** The button that applies a suggestion. Only the author of an open review sees it. */
export function ApplyBar({ review, label, onApply, children }: BarProps): ReactNode {
  const room = useRoom('review', review).data;
  const user = useUser();
  const [isApplying, setApplying] = useState(false);
  const [reason, setReason] = useState<string | null>(null);
  if (!room || room.review.author !== user?.id) return null;
  if (!room.review.pending || tabOf(room.review) === 'closed') return null;

  function apply(): void {
    setApplying(true);
    setReason(null);
    onApply()
      .catch((error: unknown) => setReason(asFailure(error).message))
      .finally(() => setApplying(false));
  }

  return (
    <div className={classes.actions}>
      {reason && <Problem>{t('suggestions.notApplied', { reason })}</Problem>}
      <Group gap="xs" justify="end">
        {children}
        <Button loading={isApplying} onClick={apply}>
          {label}
        </Button>
      </Group>
    </div>
  );
}

/** What can be done with a comment's suggestion. */
export function ApplyButtons({ review, comment }: { review: number; comment: Comment }): ReactNode {
  const batch = useBatch(useRoom('review', review).data?.comments ?? []);
  const isCollected = batch.some(({ id }) => id === comment.id);
  return (
    <ApplyBar
      review={review}
      label={
        isCollected ? t('suggestions.applyBatch', { count: batch.length }) : t('suggestions.apply')
      }
      onApply={() => applySuggestions(review, isCollected ? batch : [comment])}
    >
      <Button variant="default" onClick={() => setCollected(comment, !isCollected)}>
        {t(isCollected ? 'suggestions.drop' : 'suggestions.collect')}
      </Button>
    </ApplyBar>
  );
}
