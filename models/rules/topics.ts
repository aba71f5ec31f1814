// Events and the replies kept for retries hold copies of what people wrote. Each such row is
// tagged with its topics, so that erasing a review or a comment finds every copy with one query.

type Fields = Record<string, unknown>;

/** The deepest entity in any event is a wall's `current.pairing`. */
const MAX_DEPTH = 3;

export function commentTopic(id: number): string {
  return `comments/${id}`;
}

export function chatMessageTopic(id: number): string {
  return `chat/${id}`;
}

/** What a user typed on a topic before it had a comment's id: a draft, or the text of a move. */
export function typingTopic(topic: string, user: string | null): string {
  return `${topic}/typed-by/${user}`;
}

/** Null for any other topic than a review's own. */
export function reviewOfTopic(topic: string): number | null {
  return Number(/^reviews\/(\d+)$/.exec(topic)?.[1]) || null;
}

export function commentOfTopic(topic: string): number | null {
  return Number(/^comments\/(\d+)$/.exec(topic)?.[1]) || null;
}

function hasFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Entities are told by their fields, so an event that holds one is tagged without asking. */
function ownTopics(fields: Fields, actor: string | null): string[] {
  const { id, topic, review, cause, details, draft, message } = fields;
  const topics: string[] = [];
  if (typeof topic === 'string') topics.push(topic);
  if (typeof review === 'number') topics.push(`reviews/${review}`);
  if (hasFields(review)) topics.push(`reviews/${review.id}`);
  if ('versions' in fields && typeof id === 'number') topics.push(`reviews/${id}`);

  if ('taskState' in fields && 'likes' in fields) topics.push(commentTopic(Number(id)));
  if (hasFields(details) && details.comment) topics.push(commentTopic(Number(details.comment)));
  if (hasFields(message) && 'topic' in message) topics.push(chatMessageTopic(Number(message.id)));
  if (hasFields(draft)) topics.push(typingTopic(`${draft.topic}`, `${draft.user}`));
  if (hasFields(review) && hasFields(cause) && cause.text) {
    topics.push(typingTopic(`reviews/${review.id}`, actor));
  }
  return topics;
}

/** The topics that an event's data or a command's result holds anything of. */
export function topicsIn(value: unknown, actor: string | null): string[] {
  const topics = new Set<string>();
  let level = [value].filter(hasFields);
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    for (const topic of level.flatMap((fields) => ownTopics(fields, actor))) topics.add(topic);
    level = level.flatMap((fields) => Object.values(fields).filter(hasFields));
  }
  return [...topics];
}
