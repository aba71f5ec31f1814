// What a depot's rules ask of a branch, and who may go past them.

import type { BranchRule } from '../../contracts/repositories/branch-rules.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import type { Directory } from '../people/directory.ts';
import { matchesName } from '../repositories/branch-rules.ts';
import type { BranchRef } from '../repositories/depot-path.ts';

/** What all the rules that match a branch ask for together. */
export type Demands = Pick<BranchRule, 'approvals' | 'tests' | 'owners' | 'resolved'>;

export function rulesOn(directory: Directory, { depot, branch }: BranchRef): BranchRule[] {
  const rules = directory.branchRules.get(depot) ?? [];
  return rules.filter((rule) => matchesName(rule.branch, branch));
}

/** Null for a branch that has no rule. */
export function demandsOn(directory: Directory, place: BranchRef): Demands | null {
  const rules = rulesOn(directory, place);
  if (rules.length === 0) return null;
  return {
    approvals: Math.max(...rules.map(({ approvals }) => approvals)),
    tests: [...new Set(rules.flatMap(({ tests }) => tests))],
    owners: rules.some(({ owners }) => owners),
    resolved: rules.some(({ resolved }) => resolved),
  };
}

/** Every rule that matches has to allow it. */
export function mayBypass(directory: Directory, place: BranchRef, user: string | null): boolean {
  if (user === null) return false;
  return (
    user === directory.onlyPerson ||
    rulesOn(directory, place).every(({ bypass = directory.administrators }) =>
      directory.includes(bypass, user),
    )
  );
}

/** The review as it is while `committer` takes it past its branch's rules. */
export function withBypass(review: Review, committer: string, reason: string): Review {
  const start = review.commitStatus?.start ?? review.updated;
  return { ...review, commitStatus: { status: 'Committing', committer, start, bypass: reason } };
}

/** Null if a review's branch has no rule, or its commit is bypassing them. */
export function demandsOf(review: Review, directory: Directory): Demands | null {
  const { status, bypass, committer = null } = review.commitStatus ?? {};
  const isBypassing = status === 'Committing' && bypass && mayBypass(directory, review, committer);
  return isBypassing ? null : demandsOn(directory, review);
}
