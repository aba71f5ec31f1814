import type { ParentStatus } from '../../contracts/reviews/readiness.ts';
import type { Review, Version } from '../../contracts/reviews/reviews.ts';
import type { StackEntry } from '../../contracts/reviews/rework.ts';
import { tabOf } from './reviews.ts';

/** A review's status, as its children store it. */
export function statusAsParent(review: Review): ParentStatus {
  if (review.versions.some(({ pending }) => !pending)) return 'committed';
  return tabOf(review) === 'opened' ? 'open' : 'abandoned';
}

/** Whether its author pushes it as one review for each commit, and not for each local branch. */
export function isPushedByCommit({ versions }: { versions: readonly Version[] }): boolean {
  return versions.some(({ via }) => via === 'stack');
}

export function bottomUp(first: StackEntry, second: StackEntry): number {
  return first.position - second.position || first.id - second.id;
}

/** What a commit can be recognised by after it has been rewritten. */
export interface CommitIdentity {
  changeId: string | null;
  title: string;
  /** The author's address and time, which amending and rebasing keep. */
  origin: string;
  paths: readonly string[];
  /** A hash of the content that it gives those files. */
  result: string;
}

export interface Pushed extends CommitIdentity {
  commit: string;
  /** It was committed after it was authored, so it has been amended or rebased. */
  isRewritten: boolean;
}

/** An open review that a pushed commit may continue. */
export interface Candidate extends CommitIdentity {
  review: number;
  stack: string | null;
  /** Those of its versions. */
  commits: readonly string[];
}

/** `isKin` tells whether another commit of the push has been matched into the same stack. */
type Evidence = (pushed: Pushed, candidate: Candidate, isKin: boolean) => boolean;

function mayBeSame(first: CommitIdentity, second: CommitIdentity): boolean {
  return !first.changeId || !second.changeId || first.changeId === second.changeId;
}

function shareFile(first: CommitIdentity, second: CommitIdentity): boolean {
  const paths = new Set(first.paths);
  return second.paths.some((path) => paths.has(path));
}

/** Strongest first. A title or a time alone could be chance, so those need more beside them. */
const EVIDENCE: Evidence[] = [
  (one, other) => other.commits.includes(one.commit),
  (one, other) => one.changeId !== null && one.changeId === other.changeId,
  (one, other) => one.origin === other.origin && one.title === other.title,
  // A reworded commit keeps its origin, and one with a corrected author its title.
  (one, other) =>
    one.result === other.result && (one.origin === other.origin || one.title === other.title),
  (one, other, isKin) => isKin && one.title === other.title && shareFile(one, other),
  (one, other, isKin) =>
    (isKin || one.isRewritten) && one.origin === other.origin && shareFile(one, other),
];

/**
 * The review that each commit continues, by commit. Evidence counts only where it pairs one commit
 * with one review: a wrong match would put one change under the votes and comments of another.
 */
export function matchStack(
  pushed: readonly Pushed[],
  candidates: readonly Candidate[],
): Map<string, number> {
  const matches = new Map<string, Candidate>();
  for (const evidence of EVIDENCE) {
    const taken = [...matches.values()];
    const stacks = new Set(taken.flatMap(({ stack }) => stack ?? []));
    const free = candidates.filter((candidate) => !taken.includes(candidate));
    const pairs = pushed
      .filter(({ commit }) => !matches.has(commit))
      .flatMap((one) => free.map((other) => ({ one, other })))
      .filter(({ one, other }) => mayBeSame(one, other) || other.commits.includes(one.commit))
      .filter(({ one, other }) => evidence(one, other, stacks.has(other.stack ?? '')));
    for (const { one, other } of pairs) {
      const rivals = pairs.filter((pair) => pair.one === one || pair.other === other);
      if (rivals.length === 1) matches.set(one.commit, other);
    }
  }
  return new Map([...matches].map(([commit, { review }]) => [commit, review]));
}
