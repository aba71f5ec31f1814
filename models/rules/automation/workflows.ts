import type {
  RuleName,
  Workflow,
  WorkflowRules,
  WorkflowTest,
} from '../../contracts/automation/workflows.ts';
import type { Affected } from '../../contracts/people/projects.ts';
import type { Review, Transition } from '../../contracts/reviews/reviews.ts';
import { isConfirmed } from '../people/confirmation.ts';
import type { Directory } from '../people/directory.ts';
import { placesIn } from '../people/projects.ts';

export const GLOBAL_ID = 0;

/** From the loosest to the strictest. */
export const RULE_VALUES: { [Name in RuleName]: readonly WorkflowRules[Name][] } = {
  without_review: ['no_checking', 'auto_create', 'reject'],
  with_review: ['no_checking', 'approved', 'strict'],
  update: ['no_checking', 'no_revision'],
  counted_votes: ['anyone', 'members'],
  auto_approve: ['votes', 'never'],
};

export const RULE_NAMES = Object.keys(RULE_VALUES) as RuleName[];

export const DEFAULT_RULES: WorkflowRules = {
  without_review: 'no_checking',
  with_review: 'no_checking',
  update: 'no_checking',
  counted_votes: 'anyone',
  auto_approve: 'never',
};

/** The global workflow until someone first saves it. */
const UNSAVED_GLOBAL: Workflow = {
  id: GLOBAL_ID,
  name: 'Global Workflow',
  description: '',
  owners: [],
  shared: true,
  rules: DEFAULT_RULES,
  tests: [],
  enforced: [],
  exclusions: [],
  revision: 1,
};

export function globalWorkflow(directory: Directory): Workflow {
  return directory.workflows.get(GLOBAL_ID) ?? UNSAVED_GLOBAL;
}

/** Whether a user is exempt from every rule, gate and role. */
export function isExempt(directory: Directory, user: string | null): boolean {
  return directory.includes(globalWorkflow(directory).exclusions, user);
}

interface Use {
  workflow: Workflow;
  place: Affected;
  isConfirmed: boolean;
}

/** Each affected branch uses its own workflow, or else its project's. */
function usesBy(directory: Directory, affected: readonly Affected[]): Use[] {
  return placesIn(directory, affected).flatMap(({ project, branch }) => {
    const id = branch.workflow ?? project.workflow;
    const workflow = id === null ? undefined : directory.workflows.get(id);
    const place = { id: project.id, branches: [branch.id] };
    return workflow ? [{ workflow, place, isConfirmed: isConfirmed(project, branch) }] : [];
  });
}

export interface RuleDecision<Name extends RuleName> {
  value: WorkflowRules[Name];
  /** The one that asks for it. */
  workflow: Workflow;
}

/** The strictest value wins. Only a confirmed project's workflow can take the global one's place. */
export function decideRule<Name extends RuleName>(
  name: Name,
  directory: Directory,
  affected: readonly Affected[],
): RuleDecision<Name> {
  const global = globalWorkflow(directory);
  const uses = usesBy(directory, affected);
  const own = uses.map(({ workflow }) => workflow);
  const isDisplaced = uses.some((use) => use.isConfirmed) && !global.enforced.includes(name);
  const voices = isDisplaced ? own : [global, ...own];
  const strictness = ({ rules }: Workflow): number => RULE_VALUES[name].indexOf(rules[name]);
  const workflow = voices.reduce((one, other) =>
    strictness(other) > strictness(one) ? other : one,
  );
  return { value: workflow.rules[name], workflow };
}

export interface WantedTest extends Omit<WorkflowTest, 'blocks'> {
  /** A branch rule's test holds back only the commit. */
  blocks: WorkflowTest['blocks'] | 'commit';
  /** The projects and branches whose workflow has it. */
  scope: readonly Affected[];
}

/** The rows of the global workflow and of each one in use. A test can be in several. */
export function testsFor(directory: Directory, affected: readonly Affected[]): WantedTest[] {
  return [
    ...globalWorkflow(directory).tests.map((test) => ({ ...test, scope: affected })),
    ...usesBy(directory, affected).flatMap(({ workflow, place }) =>
      workflow.tests.map((test) => ({ ...test, scope: [place] })),
    ),
  ];
}

/** Its state, where one that is approved and committed counts as `approved:commit`. */
export function fullStateOf({ state, pending }: Review): Transition {
  return state === 'approved' && !pending ? 'approved:commit' : state;
}

/** The workflow that keeps a user from giving a review another version, if one does. */
export function endedBy(
  review: Review,
  directory: Directory,
  { user, endStates }: { user: string | null; endStates: readonly Transition[] },
): Workflow | null {
  const hasEnded = endStates.includes(review.state) || endStates.includes(fullStateOf(review));
  if (!hasEnded || isExempt(directory, user)) return null;
  const { value, workflow } = decideRule('update', directory, review.projects);
  return value === 'no_revision' ? workflow : null;
}
