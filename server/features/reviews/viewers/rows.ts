import type { PresenceRecord } from '../../../../models/db/schemas/system.ts';

export const REVIEW_ROOM = /^review:(\d+)$/;

/** Zero for any other room than a review's. */
export function reviewOf(room: string): number {
  return Number(REVIEW_ROOM.exec(room)?.[1] ?? 0);
}

/** The users of these rows, sorted and each once, by the id of their review. */
export function usersByReview(rows: readonly PresenceRecord[]): Map<number, string[]> {
  const users = new Map<number, Set<string>>();
  for (const { room, user } of rows) {
    users.set(reviewOf(room), (users.get(reviewOf(room)) ?? new Set<string>()).add(user));
  }
  return new Map([...users].map(([id, own]) => [id, [...own].sort()]));
}
