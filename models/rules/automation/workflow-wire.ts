import type {
  RuleInput,
  RuleName,
  WorkflowInput,
  WorkflowRules,
} from '../../contracts/automation/workflows.ts';

export type NamedRules = { [Name in RuleName]?: RuleInput<WorkflowRules[Name]> };

type Nested = Pick<WorkflowInput, 'on_submit' | 'end_rules' | 'auto_approve' | 'counted_votes'>;

/** On the wire, some rules stand in groups. */
export function unnestRules({
  on_submit,
  end_rules,
  auto_approve,
  counted_votes,
}: Nested): NamedRules {
  return { ...on_submit, ...end_rules, auto_approve, counted_votes };
}

export function nestRules({ with_review, without_review, update, ...others }: NamedRules): Nested {
  return { on_submit: { with_review, without_review }, end_rules: { update }, ...others };
}
