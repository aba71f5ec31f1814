import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { newestFirst, upsert } from '../lists.ts';

export function reviewsAfter(room: Snapshots['reviews'], event: LiveEvent): Snapshots['reviews'] {
  if (event.type !== 'review.added' && event.type !== 'review.updated') return room;
  const { review } = event.data;
  const counts = { ...room.counts };
  if (event.type === 'review.updated') counts[event.data.previousTab] -= 1;
  counts[tabOf(review)] += 1;
  return { reviews: upsert(room.reviews, review, newestFirst), counts };
}

function withList(
  lists: Record<number, string[]>,
  review: number,
  users: string[],
): Record<number, string[]> {
  const { [review]: _before, ...others } = lists;
  return users.length > 0 ? { ...others, [review]: users } : others;
}

export function viewersAfter(room: Snapshots['viewers'], event: LiveEvent): Snapshots['viewers'] {
  if (event.type !== 'viewers.changed') return room;
  const { review, users, presenters } = event.data;
  return {
    reviews: withList(room.reviews, review, users),
    presenters: withList(room.presenters, review, presenters),
  };
}
