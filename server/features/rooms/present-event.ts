import type { LiveEvent, StoredEvent } from '../../../models/contracts/events.ts';
import type { Review, ReviewSummary } from '../../../models/contracts/reviews.ts';
import { presentComment } from '../../../models/rules/comments.ts';
import { can } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { presentDepot } from '../depots/index.ts';
import { presentReview, summarizeReview } from '../reviews/index.ts';

/** An event as one viewer gets it in one room, or null if it is not for their eyes. */
export function presentEvent(ctx: Context, room: string, event: StoredEvent): LiveEvent | null {
  const ifReadable = (depot: string, live: LiveEvent): LiveEvent | null =>
    can(ctx.actor, 'depot.read', { depot }) ? live : null;
  const shown = (review: Review): ReviewSummary =>
    room === 'reviews' ? summarizeReview(review) : presentReview(ctx, review);

  switch (event.type) {
    case 'review.added': {
      const { review } = event.data;
      return ifReadable(review.depot, { type: event.type, data: { review: shown(review) } });
    }
    case 'review.updated': {
      const { review, previousTab } = event.data;
      const data = { review: shown(review), previousTab };
      return ifReadable(review.depot, { type: event.type, data });
    }
    case 'comment.added': {
      const comment = presentComment(event.data.comment);
      const requestKey = event.actor === ctx.actor.id ? event.requestKey : null;
      return ifReadable(comment.depot, { type: event.type, data: { comment, requestKey } });
    }
    case 'comment.updated':
    case 'comment.removed': {
      const comment = presentComment(event.data.comment);
      return ifReadable(comment.depot, { type: event.type, data: { comment } });
    }
    case 'comments.marked':
      return ifReadable(event.data.depot, { type: event.type, data: event.data });
    case 'activity.added':
    case 'activity.updated':
      return ifReadable(event.data.activity.depot, { type: event.type, data: event.data });
    case 'depot.added':
    case 'depot.updated':
    case 'depot.removed': {
      const depot = presentDepot(ctx, event.data.depot);
      return ifReadable(depot.name, { type: event.type, data: { depot } });
    }
    case 'changes.submitted':
    case 'access.changed':
      return null;
  }
}
