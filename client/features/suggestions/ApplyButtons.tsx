import { Button, Group } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Comment } from '../../../models/contracts/comments.ts';
import { tabOf } from '../../../models/rules/reviews.ts';
import { asFailure } from '../../api/failure.ts';
import { useUser } from '../../api/session.ts';
import { useRoom } from '../../sync/rooms.ts';
import { Problem } from '../../ui/States.tsx';
import { applySuggestions, setCollected, useBatch } from './batch.ts';
import classes from './suggestions.module.css';

/** What the author of an open review can do with a suggestion. */
export function ApplyButtons({ review, comment }: { review: number; comment: Comment }): ReactNode {
  const room = useRoom('review', review).data;
  const user = useUser();
  const batch = useBatch(room?.comments ?? []);
  const [isApplying, setApplying] = useState(false);
  const [reason, setReason] = useState<string | null>(null);
  if (!room || room.review.author !== user?.id) return null;
  if (!room.review.pending || tabOf(room.review) === 'closed') return null;

  const isCollected = batch.some(({ id }) => id === comment.id);

  function apply(): void {
    setApplying(true);
    setReason(null);
    applySuggestions(review, isCollected ? batch : [comment])
      .catch((error: unknown) => setReason(asFailure(error).message))
      .finally(() => setApplying(false));
  }

  return (
    <div className={classes.actions}>
      {reason && <Problem>{t('suggestions.notApplied', { reason })}</Problem>}
      <Group gap="xs" justify="end">
        <Button variant="default" onClick={() => setCollected(comment, !isCollected)}>
          {t(isCollected ? 'suggestions.drop' : 'suggestions.collect')}
        </Button>
        <Button loading={isApplying} onClick={apply}>
          {isCollected
            ? t('suggestions.applyBatch', { count: batch.length })
            : t('suggestions.apply')}
        </Button>
      </Group>
    </div>
  );
}
