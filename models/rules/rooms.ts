import type { Topic } from '../contracts/comments/comments.ts';

/** How many rows the snapshot of a list holds, and each page after it. */
export const PAGE_SIZE = 50;

/** The most rows of a list that the server gives at once. A shorter page is the last. */
export const MAX_PAGE = 1000;

/** Where the app lets a count stop, if it is made row by row. */
export const MAX_COUNT = 1000;

type TopicKind = 'review' | 'change' | 'job';

export function parseTopic(topic: Topic): { kind: TopicKind; id: number } {
  const [plural = '', id = ''] = topic.split('/');
  return { kind: plural.slice(0, -1) as TopicKind, id: Number(id.replace('job', '')) };
}

export function roomOfTopic(topic: Topic): string {
  const { kind, id } = parseTopic(topic);
  return `${kind}:${id}`;
}

/** A topic as the parameters of a call. */
export function topicParams(topic: Topic): { kind: `${TopicKind}s`; id: number } {
  const { kind, id } = parseTopic(topic);
  return { kind: `${kind}s`, id };
}

export function ownRoomOfTopic(topic: Topic): string {
  return `desk:${topic}`;
}
