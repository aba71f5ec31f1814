import { z } from 'zod';
import { Names } from '../people/principals.ts';
import {
  anyCaseOf,
  blankable,
  type CallTable,
  commaListOf,
  event,
  Id,
  integerFrom,
  Nothing,
} from '../primitives.ts';
import { Shareable, ShareableInput } from './test-definitions.ts';

export const WorkflowRules = z.object({
  without_review: z.enum(['no_checking', 'auto_create', 'reject']),
  with_review: z.enum(['no_checking', 'approved', 'strict']),
  update: z.enum(['no_checking', 'no_revision']),
  counted_votes: z.enum(['anyone', 'members']),
  auto_approve: z.enum(['votes', 'never']),
});
export type WorkflowRules = z.infer<typeof WorkflowRules>;

export const RuleName = WorkflowRules.keyof();
export type RuleName = z.infer<typeof RuleName>;

const TestEvent = z.enum(['onUpdate', 'onSubmit', 'onDemand']);

/** `id` is that of a test definition. */
export const WorkflowTest = z.object({
  id: z.int(),
  event: TestEvent,
  blocks: z.enum(['nothing', 'approved']),
});
export type WorkflowTest = z.infer<typeof WorkflowTest>;

/** Only the global workflow, whose id is 0, enforces rules or excludes anyone. */
export const Workflow = Shareable.extend({
  rules: WorkflowRules,
  tests: z.array(WorkflowTest),
  /** The rules that other workflows can only make stricter. */
  enforced: z.array(RuleName),
  /** The principals who are exempt from every rule, gate and role. */
  exclusions: z.array(z.string()),
});
export type Workflow = z.infer<typeof Workflow>;

export const workflowEvents = [
  event('workflow.added', { workflow: Workflow }),
  event('workflow.updated', { workflow: Workflow }),
  event('workflow.removed', { workflow: Workflow }),
] as const;

const Mode = z.enum(['inherit', 'default', 'policy']);
export type Mode = z.infer<typeof Mode>;

function ruleOf<Value extends z.ZodType>(
  rule: Value,
): z.ZodObject<{ rule: Value; mode: typeof Mode }> {
  return z.object({ rule, mode: Mode });
}

const { without_review, with_review, update, counted_votes, auto_approve } = WorkflowRules.shape;

export const WorkflowView = Shareable.extend({
  on_submit: z.object({ with_review: ruleOf(with_review), without_review: ruleOf(without_review) }),
  end_rules: z.object({ update: ruleOf(update) }),
  auto_approve: ruleOf(auto_approve),
  counted_votes: ruleOf(counted_votes),
  user_exclusions: ruleOf(z.array(z.string())).optional(),
  group_exclusions: ruleOf(z.array(z.string())).optional(),
  tests: z.array(WorkflowTest.extend({ name: z.string() })),
  isOwner: z.boolean(),
  canEdit: z.boolean(),
  /** A project uses it, perhaps one that the viewer cannot see. */
  isInUse: z.boolean(),
});
export type WorkflowView = z.infer<typeof WorkflowView>;

export interface RuleInput<Value> {
  rule?: Value;
  mode?: Mode;
}

function ruleInput<Value>(
  rule: z.ZodType<Value, unknown>,
): z.ZodOptional<z.ZodType<RuleInput<Value>, unknown>> {
  // The value alone stands for a rule that keeps its mode.
  const named = (given: unknown): unknown => (typeof given === 'string' ? { rule: given } : given);
  return z.preprocess(named, z.object({ rule: blankable(rule), mode: blankable(Mode) })).optional();
}

const TestInput = z.object({
  id: Id,
  event: anyCaseOf(TestEvent.options).default('onSubmit'),
  // Swarm's own pages say `none`.
  blocks: z
    .preprocess((value) => (value === 'none' ? 'nothing' : value), WorkflowTest.shape.blocks)
    .default('approved'),
});

export const WorkflowInput = ShareableInput.extend({
  on_submit: z
    .object({ with_review: ruleInput(with_review), without_review: ruleInput(without_review) })
    .optional(),
  end_rules: z.object({ update: ruleInput(update) }).optional(),
  auto_approve: ruleInput(auto_approve),
  counted_votes: ruleInput(counted_votes),
  user_exclusions: ruleInput(Names),
  group_exclusions: ruleInput(Names),
  tests: z.array(TestInput).max(100).optional(),
});
export type WorkflowInput = z.infer<typeof WorkflowInput>;

export const WorkflowFilter = z.object({
  name: blankable(z.string()),
  /** Only those that use one of these. */
  testdefinitions: blankable(commaListOf(Id)),
});
export type WorkflowFilter = z.infer<typeof WorkflowFilter>;

const params = z.object({ id: integerFrom(0) });
const Workflows = z.object({ workflows: z.array(WorkflowView) });

export const workflowCalls = {
  'GET /workflows': {
    summary: 'List workflows: the global one, then the others by name',
    query: WorkflowFilter,
    reply: Workflows,
  },
  'POST /workflows': { summary: 'Create a workflow', body: WorkflowInput, reply: Workflows },
  'GET /workflows/:id': { summary: 'Get a workflow', params, reply: Workflows },
  'PUT /workflows/:id': {
    summary: 'Change a workflow. What is left out stays as it is',
    params,
    body: WorkflowInput,
    reply: Workflows,
  },
  'DELETE /workflows/:id': {
    summary: 'Delete a workflow that no project uses',
    params,
    reply: Nothing,
  },
} satisfies CallTable;
