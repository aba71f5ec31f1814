import { ActionIcon, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { ThumbsDown, ThumbsUp } from 'lucide-react';
import { type ReactNode, startTransition, useOptimistic } from 'react';
import type { ReviewView, VoteChoice } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { refreshReview } from '../../../sync/review-view.ts';
import classes from './management.module.css';

function currentVote({ upVotes, downVotes }: ReviewView, user = ''): VoteChoice {
  if (upVotes.includes(user)) return 'up';
  return downVotes.includes(user) ? 'down' : 'clear';
}

/** `version` is the one that the voter has seen. */
export function VoteButtons({
  review,
  version,
}: {
  review: ReviewView;
  version: number;
}): ReactNode {
  const user = useUser()?.id;
  const [shown, showAtOnce] = useOptimistic(currentVote(review, user));
  if (user === review.author) return null;

  function cast(vote: VoteChoice): void {
    startTransition(async () => {
      showAtOnce(vote);
      const { id } = review;
      await call('POST /reviews/:id/vote', { params: { id }, body: { vote, version } }).then(
        () => refreshReview(id),
        reportFailure,
      );
    });
  }

  return (['up', 'down'] as const).map((choice) => (
    <Tooltip
      key={choice}
      label={t(shown === choice ? 'review.vote.clear' : `review.vote.${choice}`)}
    >
      <ActionIcon
        variant="default"
        size={24}
        className={classes.vote}
        aria-label={t(`review.vote.${choice}`)}
        aria-pressed={shown === choice}
        onClick={() => (user ? cast(shown === choice ? 'clear' : choice) : askToLogIn())}
      >
        {choice === 'up' ? <ThumbsUp /> : <ThumbsDown />}
      </ActionIcon>
    </Tooltip>
  ));
}
