import { useElementSize } from '@mantine/hooks';
import { type ReactNode, useEffect } from 'react';
import { useSnapshot } from 'valtio';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type { View } from '../../../../models/contracts/reviews/presence.ts';
import { reviewOfTopic } from '../../../../models/rules/topics.ts';
import { useReported } from '../../../sync/presence.ts';
import type { Comparison } from '../../comments/in-diff/placement.ts';
import { AlongStack } from '../presence/AlongStack.tsx';
import classes from '../presence/cards.module.css';
import { handOver } from '../presence/handover.ts';
import { useCompared } from '../presence/sight.ts';
import { useFollowing } from '../presence/use-following.ts';
import { useLeading } from '../presence/use-leading.ts';
import { FollowerCard, LeaderCard } from '../presence/WalkCards.tsx';
import { follow, NO_WALK, walk } from '../presence/walk-store.ts';
import { Tour } from '../tour/Tour.tsx';

interface Props {
  topic: Topic;
  comparison: Comparison;
  tab: View['tab'];
}

/** Leading, following and the tour, with their cards in a corner of the page. */
export function Walk({ topic, comparison, tab }: Props): ReactNode {
  const review = reviewOfTopic(topic) ?? undefined;
  const page = { compared: useCompared(comparison), tab };
  const { isPresenting, accepted } = useSnapshot(walk());
  useReported('presenting', isPresenting || undefined);
  useLeading(page);
  useFollowing(review, page);

  useEffect(
    () => () => {
      if (review) handOver(review);
      Object.assign(walk(), NO_WALK);
    },
    [review],
  );
  useEffect(() => {
    if (!accepted || accepted.review !== review) return;
    follow(accepted.leader);
    if (accepted.isPresenter) walk().presenter = accepted.leader;
    walk().accepted = null;
  }, [accepted, review]);

  // The cards float over the file tree, which ends above them.
  const { ref, height } = useElementSize<HTMLDivElement>();
  useEffect(() => {
    if (height === 0) return undefined;
    const { style } = document.documentElement;
    style.setProperty('--dock-height', `${height + 12}px`);
    return (): void => void style.removeProperty('--dock-height');
  }, [height]);

  return (
    <div ref={ref} className={classes.dock} data-walk data-dock>
      {review && <AlongStack review={review} />}
      {review && comparison.to && <Tour id={review} version={comparison.to} page={page} />}
      <div aria-live="polite">
        <LeaderCard canPresent={review !== undefined} />
        <FollowerCard />
      </div>
    </div>
  );
}
