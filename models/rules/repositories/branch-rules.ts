import type { BranchRule } from '../../contracts/repositories/branch-rules.ts';
import type { DepotInfo } from '../../contracts/repositories/depots.ts';
import { matcherFor, parseGlob } from '../globs.ts';

/** The rule that a new depot is offered. */
export function usualRuleFor(branch: string): BranchRule {
  return { branch, approvals: 1, tests: [], owners: false, resolved: false };
}

/** A new depot's default branch is a guess at first, and its offered rule follows the real one. */
export function withDefaultBranch(depot: DepotInfo, defaultBranch: string): Partial<DepotInfo> {
  if (!depot.guardsDefault) return { defaultBranch };
  return { defaultBranch, rules: [usualRuleFor(defaultBranch)], guardsDefault: false };
}

export function matchesName(pattern: string, name: string): boolean {
  return matcherFor(name)(parseGlob(pattern.split('/')));
}
