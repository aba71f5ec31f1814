// The kinds of work that take turns, with their bounds. docs/operations.md lists them too.
import { type Bounds, FairTurns } from './fair-turns.ts';

declare module './context.ts' {
  interface App {
    turns: Turns;
  }
}

function bounds(
  [atOnce, perUser, perDestination]: [number, number, number],
  [waiting, waitingPerUser]: [number, number],
): Bounds {
  return { atOnce, perUser, perDestination, waiting, waitingPerUser };
}

const KINDS = {
  // A page may ask for the diffs of hundreds of files at once.
  diffs: bounds([16, 3, 12], [10_000, 1000]),
  searches: bounds([8, 2, 6], [1000, 100]),
  greps: bounds([4, 2, 3], [1000, 50]),
  lookups: bounds([8, 3, 6], [1000, 100]),
  // A team's runners may all clone with one token.
  downloads: bounds([32, 8, 24], [10_000, 1000]),
  pushes: bounds([8, 2, 6], [10_000, 1000]),
  // A runner has no account, so each review counts as a user.
  reports: bounds([6, 2, 4], [1000, 100]),
  archives: bounds([3, 1, 2], [1000, 50]),
  calls: bounds([24, 8, 3], [200, 20]),
  // Only the system and administrators start these two, as tasks.
  fetches: bounds([6, 6, 2], [Infinity, Infinity]),
  imports: bounds([3, 2, 2], [Infinity, Infinity]),
};

export type TurnKind = keyof typeof KINDS;
export type Turns = Record<TurnKind, FairTurns>;

export function newTurns(): Turns {
  const entries = Object.entries(KINDS).map(([kind, own]) => [kind, new FairTurns(kind, own)]);
  return Object.fromEntries(entries);
}
