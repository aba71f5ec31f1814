import type { CommentView } from '../../models/contracts/comments.ts';
import type { LiveEvent } from '../../models/contracts/events.ts';
import type { ReviewSummary, ReviewTab } from '../../models/contracts/reviews.ts';
import type { Snapshot, Snapshots } from '../../models/contracts/rooms.ts';
import { tabOf } from '../../models/rules/reviews.ts';

type Order<Item> = (a: Item, b: Item) => number;

const oldestFirst: Order<{ id: number }> = (a, b) => a.id - b.id;
const newestFirst: Order<{ id: number }> = (a, b) => b.id - a.id;
const byName: Order<{ name: string }> = (a, b) => Number(a.name > b.name) - Number(a.name < b.name);

/** Events come in commit order, which is not the order of ids, so each item is sorted in. */
function upsert<Item>(items: readonly Item[], item: Item, order: Order<Item>): Item[] {
  return [...items.filter((other) => order(other, item) !== 0), item].sort(order);
}

function withListedReview(
  { reviews, counts }: Snapshots['reviews'],
  review: ReviewSummary,
  previousTab: ReviewTab | null,
): Snapshots['reviews'] {
  const next = { ...counts };
  if (previousTab) next[previousTab] -= 1;
  next[tabOf(review)] += 1;
  return { reviews: upsert(reviews, review, newestFirst), counts: next };
}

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
  if ('marks' in event.data) return withNewer(comments, event.data.marks);
  if (!('comment' in event.data)) return comments;
  const { comment } = event.data;
  if (event.type === 'comment.removed') return comments.filter(({ id }) => id !== comment.id);
  const isNew = event.type === 'comment.added' && !comments.some(({ id }) => id === comment.id);
  return isNew ? upsert(comments, comment, oldestFirst) : withNewer(comments, [comment]);
}

/** A room's state after an event. It stores what the server decided, and decides nothing. */
export function applyEvent(room: Snapshot, event: LiveEvent): Snapshot {
  switch (event.type) {
    case 'review.added':
    case 'review.updated': {
      const { review } = event.data;
      const previousTab = event.type === 'review.updated' ? event.data.previousTab : null;
      if ('reviews' in room) return withListedReview(room, review, previousTab);
      if (!('review' in room && 'versions' in review)) return room;
      // A reply over HTTP is applied too, and may be older or newer than the events around it.
      return review.revision < room.review.revision ? room : { ...room, review };
    }
    case 'comment.added':
    case 'comment.updated':
    case 'comment.removed':
    case 'comments.marked':
      return 'comments' in room ? { ...room, comments: commentsAfter(room.comments, event) } : room;
    case 'activity.updated': {
      if (!('activity' in room)) return room;
      const { activity } = event.data;
      return { activity: room.activity.map((item) => (item.id === activity.id ? activity : item)) };
    }
    case 'activity.added':
      if (!('activity' in room)) return room;
      return { activity: upsert(room.activity, event.data.activity, newestFirst) };
    case 'depot.added':
    case 'depot.updated':
      return 'depots' in room ? { depots: upsert(room.depots, event.data.depot, byName) } : room;
    case 'depot.removed':
      if (!('depots' in room)) return room;
      return { depots: room.depots.filter(({ name }) => name !== event.data.depot.name) };
  }
}
