import type { Present } from '../../../../models/contracts/reviews/presence.ts';

export function followersOf(people: readonly Present[], leader: string | undefined): string[] {
  return people
    .filter(({ following }) => following && following === leader)
    .map(({ user }) => user);
}

/** Whether someone's chain of leaders comes back to them. Their views would then go round for ever. */
export function isInCircle(people: readonly Present[], user: string | undefined): boolean {
  const leaderOf = new Map<string | undefined, string | undefined>(
    people.map((one) => [one.user, one.following]),
  );
  let next = leaderOf.get(user);
  for (let steps = 0; next && next !== user && steps < people.length; steps++) {
    next = leaderOf.get(next);
  }
  return next !== undefined && next === user;
}
