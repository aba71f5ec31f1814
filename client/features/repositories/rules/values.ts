import type {
  BranchRule,
  DepotRules,
} from '../../../../models/contracts/repositories/branch-rules.ts';
import type { Strategy } from '../../../../models/contracts/repositories/strategies.ts';
import { usualRuleFor } from '../../../../models/rules/repositories/branch-rules.ts';

export interface RuleValues extends Pick<BranchRule, 'branch' | 'owners' | 'resolved'> {
  key: number;
  /** A number field gives '' while it is empty. */
  approvals: number | '';
  tests: string[];
  /** Empty leaves the choice to another rule. */
  strategy: Strategy | '';
  bypassers: 'administrators' | 'chosen';
  bypass: string[];
}

export interface Values {
  rules: RuleValues[];
  tagRules: { key: number; tag: string; movers: string[] }[];
}

export function nextKey(rows: readonly { key: number }[]): number {
  return Math.max(-1, ...rows.map(({ key }) => key)) + 1;
}

export function ruleValuesOf(rule: BranchRule, key: number): RuleValues {
  return {
    ...rule,
    key,
    tests: rule.tests.map(String),
    strategy: rule.strategy ?? '',
    bypassers: rule.bypass ? 'chosen' : 'administrators',
    bypass: rule.bypass ?? [],
  };
}

/** A depot for which nobody has chosen yet starts with the usual rule filled in. */
export function valuesOf(saved: Partial<DepotRules>, defaultBranch: string): Values {
  const { rules = [usualRuleFor(defaultBranch)], tagRules = [] } = saved;
  return {
    rules: rules.map(ruleValuesOf),
    tagRules: tagRules.map((rule, key) => ({ ...rule, key })),
  };
}

export function rulesFrom({ rules, tagRules }: Values): DepotRules {
  return {
    rules: rules.map(
      ({ branch, approvals, tests, owners, resolved, strategy, bypassers, bypass }) => ({
        branch,
        approvals: Number(approvals),
        tests: tests.map(Number),
        owners,
        resolved,
        ...(strategy && { strategy }),
        ...(bypassers === 'chosen' && { bypass }),
      }),
    ),
    tagRules: tagRules.map(({ tag, movers }) => ({ tag, movers })),
  };
}
