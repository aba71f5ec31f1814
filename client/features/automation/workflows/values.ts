// A workflow as its form holds it.
import type {
  RuleName,
  WorkflowInput,
  WorkflowRules,
  WorkflowView,
} from '../../../../models/contracts/automation/workflows.ts';
import {
  type NamedRules,
  nestRules,
  unnestRules,
} from '../../../../models/rules/automation/workflow-wire.ts';
import { DEFAULT_RULES, RULE_NAMES } from '../../../../models/rules/automation/workflows.ts';
import { asPrincipal, groupsIn, usersIn } from '../../../../models/rules/people/principals.ts';
import { type SharedValues, sharedValues } from '../ShareableForm.tsx';

export interface WorkflowValues extends SharedValues {
  rules: WorkflowRules;
  enforced: Partial<Record<RuleName, boolean>>;
  exclusions: string[];
  tests: WorkflowView['tests'];
}

export function valuesOf(workflow: WorkflowView | undefined, maker: string): WorkflowValues {
  const given = unnestRules(workflow ?? {});
  const rules = RULE_NAMES.map((name) => [name, given[name]?.rule ?? DEFAULT_RULES[name]]);
  const enforced = RULE_NAMES.map((name) => [name, given[name]?.mode === 'policy']);
  const groups = workflow?.group_exclusions?.rule.map(asPrincipal) ?? [];
  return {
    ...sharedValues(workflow, maker),
    rules: Object.fromEntries(rules),
    enforced: Object.fromEntries(enforced),
    exclusions: [...(workflow?.user_exclusions?.rule ?? []), ...groups],
    tests: workflow?.tests ?? [],
  };
}

export function inputOf({ rules, enforced, exclusions, ...rest }: WorkflowValues): WorkflowInput {
  const named: NamedRules = Object.fromEntries(
    RULE_NAMES.map((name) => [
      name,
      { rule: rules[name], mode: enforced[name] ? 'policy' : 'inherit' },
    ]),
  );
  return {
    ...rest,
    ...nestRules(named),
    user_exclusions: { rule: usersIn(exclusions) },
    group_exclusions: { rule: groupsIn(exclusions) },
  };
}
