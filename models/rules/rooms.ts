import type { Topic } from '../contracts/comments.ts';
import type { DomainEvent } from '../contracts/events.ts';

/** How many rows the snapshot of a list holds, and each page after it. */
export const PAGE_SIZE = 50;

/** The most rows of a list that the server gives at once. A shorter page is the last. */
export const MAX_PAGE = 1000;

export function parseTopic(topic: Topic): { kind: 'review' | 'change'; id: number } {
  const [plural, id] = topic.split('/');
  return { kind: plural === 'reviews' ? 'review' : 'change', id: Number(id) };
}

export function roomOfTopic(topic: Topic): string {
  const { kind, id } = parseTopic(topic);
  return `${kind}:${id}`;
}

/** The rooms that hear of an event. */
export function roomsOf(event: DomainEvent): string[] {
  switch (event.type) {
    case 'review.added':
    case 'review.updated':
      return ['reviews', `review:${event.data.review.id}`];
    case 'comment.added':
    case 'comment.updated':
    case 'comment.removed':
      return [roomOfTopic(event.data.comment.topic)];
    case 'comments.marked':
      return [roomOfTopic(event.data.topic)];
    case 'activity.added':
    case 'activity.updated':
      return ['global', ...event.data.activity.streams].map((stream) => `stream:${stream}`);
    case 'depot.added':
    case 'depot.updated':
    case 'depot.removed':
      return ['depots'];
    case 'changes.submitted':
    case 'access.changed':
      return [];
  }
}
