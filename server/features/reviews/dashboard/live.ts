import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { can, signedIn } from '../../../access/policy.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { entryFor, listEntries } from './entries.ts';

export const dashboardRooms: RoomDefinitions<'dashboard' | 'turns'> = {
  dashboard: {
    name: /^dashboard$/,
    admit: ({ actor }) => signedIn(actor),
    snapshot: async (ctx) => ({ reviews: (await listEntries(ctx)).sort((a, b) => b.id - a.id) }),
  },
  // Every window subscribes to this for its title, so it is per user and gets few events.
  turns: {
    name: /^turns:(.+)$/,
    showsOnlyRights: true,
    async lists({ db }, user, { reviews }): Promise<boolean> {
      const changed = await db.reviews.find({ id: { $in: reviews } });
      return changed.some(({ turns }) => turns.some((turn) => turn.user === user));
    },
    admit({ actor }, user): void {
      if (signedIn(actor) !== user) throw new Forbidden("You may not watch someone else's turns.");
    },
    async snapshot({ actor, db }, user): Promise<{ reviews: number[] }> {
      const ids = await db.reviews.distinct('id', { 'turns.user': user, ...visibleTo(actor) });
      return { reviews: ids.sort((a, b) => a - b) };
    },
  },
};

interface ReviewUpdate {
  review: Review;
  previousTurns?: string[];
}

function rooms({ review, previousTurns = [] }: ReviewUpdate): string[] {
  const turns = review.turns.map(({ user }) => user);
  const passed = [...turns, ...previousTurns].filter(
    (user) => turns.includes(user) !== previousTurns.includes(user),
  );
  return ['dashboard', ...passed.map((user) => `turns:${user}`)];
}

function present(
  viewer: Context,
  { data: { review } }: { data: ReviewUpdate },
  room: string,
): LiveEvent | null {
  const sees = can(viewer.actor, 'review.view', review);
  if (room === 'dashboard') {
    if (!sees) return null;
    return { type: 'dashboard.updated', data: { id: review.id, review: entryFor(viewer, review) } };
  }
  const isYours = review.turns.some(({ user }) => user === viewer.actor.id);
  // Someone who is shut out by this very update still has to lose their turn.
  if (isYours && !sees) return null;
  return { type: 'turn.passed', data: { review: review.id, isYours } };
}

export const dashboardBroadcasts: Broadcasts = {
  'review.added': { rooms, present },
  'review.updated': { rooms, present },
};
