import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { StackEntry } from '../../../../models/contracts/reviews/rework.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { bottomUp } from '../../../../models/rules/reviews/stacks.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { authorize, can } from '../../../access/policy.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { presentResults } from '../reviews/index.ts';

const TITLE_LENGTH = 200;

function entryOf(viewer: Context, review: Review): StackEntry {
  const { id, state, pending, draft, description, stack } = review;
  const { testStatus } = presentResults(viewer, review);
  const title = truncate(splitDescription(description).title, TITLE_LENGTH);
  return { id, state, pending, draft, title, position: stack?.position ?? 0, testStatus };
}

export const stackRooms: RoomDefinitions<'stack'> = {
  // A stack's id is random, so it tells nothing of the reviews that the viewer does not see.
  stack: {
    name: /^stack:([\da-f-]{36})$/,
    isShared: true,
    lists: async ({ db }, id, { reviews }) =>
      (await db.reviews.find({ id: { $in: reviews } })).some(({ stack }) => stack?.id === id),
    admit: ({ actor }) => authorize(actor, 'site.view'),
    async snapshot(viewer, id): Promise<{ reviews: StackEntry[] }> {
      const { actor, db } = viewer;
      const reviews = await db.reviews.find({ 'stack.id': id, ...visibleTo(actor) });
      return { reviews: reviews.map((review) => entryOf(viewer, review)).sort(bottomUp) };
    },
  },
};

interface ReviewUpdate {
  review: Review;
  cause?: ReviewCause;
}

function rooms({ review, cause }: ReviewUpdate): string[] {
  const left = cause?.kind === 'restacked' ? cause.left : null;
  return [review.stack?.id, left].flatMap((id) => (id ? [`stack:${id}`] : []));
}

function present(
  viewer: Context,
  { data: { review } }: { data: ReviewUpdate },
  room: string,
): LiveEvent | null {
  if (!can(viewer.actor, 'review.view', review)) return null;
  const entry = room === `stack:${review.stack?.id}` ? entryOf(viewer, review) : null;
  return { type: 'stack.updated', data: { id: review.id, review: entry } };
}

export const stackBroadcasts: Broadcasts = {
  'review.added': { rooms, present },
  'review.updated': { rooms, present },
};
