import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { LiveEvent, StoredEvent } from '../../../../models/contracts/events.ts';
import { presentComment } from '../../../../models/rules/comments/comments.ts';
import { roomOfTopic } from '../../../../models/rules/rooms.ts';
import type { Context } from '../../../core/context.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadJob } from '../../jobs/index.ts';
import { loadChange } from '../../repositories/index.ts';
import { loadReview, presentReview } from '../../reviews/index.ts';
import { commentsOn } from './queries.ts';

/** The room of each thing that can be commented on. */
export const topicRooms: RoomDefinitions<'review' | 'change' | 'job'> = {
  review: {
    name: /^review:([1-9]\d*)$/,
    isShared: true,
    reviewOf: Number,
    admit: (ctx, id) => loadReview(ctx, Number(id)),
    snapshot: async (ctx, id) => ({
      review: presentReview(ctx, await loadReview(ctx, Number(id))),
      comments: await commentsOn(ctx, `reviews/${Number(id)}`),
    }),
  },
  change: {
    name: /^change:([1-9]\d*)$/,
    isShared: true,
    showsOnlyRights: true,
    admit: (ctx, id) => loadChange(ctx, Number(id)),
    snapshot: async (ctx, id) => ({ comments: await commentsOn(ctx, `changes/${Number(id)}`) }),
  },
  job: {
    name: /^job:([1-9]\d*)$/,
    isShared: true,
    showsOnlyRights: true,
    admit: (ctx, id) => loadJob(ctx, Number(id)),
    snapshot: async (ctx, id) => ({ comments: await commentsOn(ctx, `jobs/${Number(id)}`) }),
  },
};

function rooms({ comment }: { comment: Comment }): string[] {
  return [roomOfTopic(comment.topic)];
}

function present(
  _viewer: Context,
  { type, data }: StoredEvent<'comment.updated' | 'comment.removed'>,
): LiveEvent {
  return { type, data: { comment: presentComment(data.comment) } };
}

// Whoever is admitted to a topic's room may read all its comments.
export const commentBroadcasts: Broadcasts = {
  'comment.added': {
    rooms,
    present: (viewer, { type, data, actor, requestKey }) => ({
      type,
      data: {
        comment: presentComment(data.comment),
        requestKey: actor === viewer.actor.id ? requestKey : null,
      },
    }),
  },
  'comment.imported': {
    rooms,
    present: (_viewer, { data }) => ({
      type: 'comment.added',
      data: { comment: presentComment(data.comment), requestKey: null },
    }),
  },
  'comment.reimported': {
    rooms,
    present: (_viewer, { data }) => ({
      type: 'comment.updated',
      data: { comment: presentComment(data.comment) },
    }),
  },
  'comment.updated': { rooms, present },
  'comment.removed': { rooms, present },
  'comments.marked': {
    rooms: ({ topic }) => [roomOfTopic(topic)],
    present: (_viewer, { type, data }) => ({ type, data }),
  },
};
