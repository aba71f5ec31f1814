import type { CommentView } from '../../../../models/contracts/comments/comments.ts';
import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { oldestFirst, upsert } from '../lists.ts';

/** A reply over HTTP is applied too, and may be older or newer than the events around it. */
function withNewer(
  comments: readonly CommentView[],
  changes: readonly Pick<CommentView, 'id' | 'revision'>[],
): CommentView[] {
  const changeTo = new Map(changes.map((change) => [change.id, change]));
  return comments.map((comment) => {
    const change = changeTo.get(comment.id);
    return change && change.revision > comment.revision ? { ...comment, ...change } : comment;
  });
}

function commentsAfter(comments: CommentView[], event: LiveEvent): CommentView[] {
  if (event.type === 'comments.marked') return withNewer(comments, event.data.marks);
  if (!('comment' in event.data)) return comments;
  const { comment } = event.data;
  if (event.type === 'comment.removed') return comments.filter(({ id }) => id !== comment.id);
  const isNew = event.type === 'comment.added' && !comments.some(({ id }) => id === comment.id);
  return isNew ? upsert(comments, comment, oldestFirst) : withNewer(comments, [comment]);
}

export function changeAfter<Room extends Snapshots['change']>(room: Room, event: LiveEvent): Room {
  const comments = commentsAfter(room.comments, event);
  return comments === room.comments ? room : { ...room, comments };
}

export function reviewAfter(room: Snapshots['review'], event: LiveEvent): Snapshots['review'] {
  if (event.type !== 'review.updated') return changeAfter(room, event);
  const { review } = event.data;
  const isCurrent = 'versions' in review && review.revision >= room.review.revision;
  return isCurrent ? { ...room, review } : room;
}
