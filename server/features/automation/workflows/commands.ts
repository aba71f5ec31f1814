import type {
  Workflow,
  WorkflowInput,
  WorkflowTest,
} from '../../../../models/contracts/automation/workflows.ts';
import { unnestRules } from '../../../../models/rules/automation/workflow-wire.ts';
import {
  DEFAULT_RULES,
  GLOBAL_ID,
  RULE_NAMES,
} from '../../../../models/rules/automation/workflows.ts';
import { asPrincipal, groupsIn, usersIn } from '../../../../models/rules/people/principals.ts';
import { changeDirectory, transactOnDirectory } from '../../../access/directory.ts';
import { authorize, can, signedIn } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, checkExpectedRevision, invalidField } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { resolvePrincipals } from '../../people/index.ts';
import { allWorkflows, checkWorkflowsOn, loadWorkflow, projectsUsing } from './queries.ts';
import { blankShareable, checkOwned, editShareable } from './shareable.ts';

/** A definition that is no longer shared stays in the workflows that have it. */
function checkTests({ actor }: Context, current: Workflow, tests: readonly WorkflowTest[]): void {
  for (const [index, { id, event }] of tests.entries()) {
    const definition = actor.directory.testDefinitions.get(id);
    const isKept = current.tests.some((test) => test.id === id);
    if (!definition || !(isKept || can(actor, 'testDefinition.view', definition))) {
      throw invalidField('tests', `There is no test definition ${id}.`);
    }
    if (tests.findIndex((other) => other.id === id && other.event === event) < index) {
      throw invalidField('tests', `${definition.name} is listed twice for the same event.`);
    }
  }
}

function editExclusions(
  ctx: Context,
  { exclusions }: Workflow,
  input: WorkflowInput,
): Promise<string[]> {
  const users = input.user_exclusions?.rule ?? usersIn(exclusions);
  const groups = input.group_exclusions?.rule ?? groupsIn(exclusions);
  return resolvePrincipals(ctx, 'user_exclusions', [...users, ...groups.map(asPrincipal)]);
}

async function edited(tx: Transaction, current: Workflow, input: WorkflowInput): Promise<Workflow> {
  const given = unnestRules(input);
  const rules = RULE_NAMES.map((name) => [name, given[name]?.rule ?? current.rules[name]]);
  const tests = input.tests ?? current.tests;
  checkTests(tx, current, tests);
  const basics = await editShareable(tx, current, input, allWorkflows(tx));
  const workflow = { ...current, ...basics, rules: Object.fromEntries(rules), tests };
  if (current.id !== GLOBAL_ID) {
    checkOwned(workflow);
    return workflow;
  }
  const enforced = RULE_NAMES.filter((name) =>
    given[name]?.mode ? given[name].mode === 'policy' : current.enforced.includes(name),
  );
  const exclusions = await editExclusions(tx, current, input);
  return { ...workflow, shared: true, enforced, exclusions };
}

async function store(tx: Transaction, workflow: Workflow): Promise<Workflow> {
  // The global one has no row until its first change.
  await tx.db.workflows.update({ id: workflow.id }, { $set: workflow }, { upsert: true });
  await changeDirectory(tx);
  const type = workflow.revision === 1 ? 'workflow.added' : 'workflow.updated';
  await tx.record({ type, data: { workflow } });
  return workflow;
}

export async function createWorkflow(ctx: Context, input: WorkflowInput): Promise<Workflow> {
  checkWorkflowsOn(ctx);
  authorize(ctx.actor, 'workflow.add');
  const basics = blankShareable(await nextId(ctx, 'workflow'), signedIn(ctx.actor));
  const blank = { ...basics, rules: DEFAULT_RULES, tests: [], enforced: [], exclusions: [] };
  return transactOnDirectory(ctx, async (tx) => store(tx, await edited(tx, blank, input)));
}

export function editWorkflow(ctx: Context, id: number, input: WorkflowInput): Promise<Workflow> {
  return transactOnDirectory(ctx, async (tx) => {
    const current = loadWorkflow(tx, id);
    authorize(tx.actor, 'workflow.edit', current);
    checkExpectedRevision('workflow', current.revision, input.revision);
    return store(tx, await edited(tx, current, input));
  });
}

export function deleteWorkflow(ctx: Context, id: number): Promise<void> {
  return transactOnDirectory(ctx, async (tx) => {
    const workflow = loadWorkflow(tx, id);
    authorize(tx.actor, 'workflow.edit', workflow);
    if (id === GLOBAL_ID) throw new Conflict('The global workflow cannot be deleted.');
    const users = projectsUsing(tx, workflow).map((project) =>
      can(tx.actor, 'project.view', project) ? `the project ${project.name}` : 'a private project',
    );
    if (users.length > 0) {
      throw new Conflict(`${workflow.name} is still used by ${[...new Set(users)].join(', ')}.`);
    }
    await tx.db.workflows.delete({ id });
    await changeDirectory(tx);
    await tx.record({ type: 'workflow.removed', data: { workflow } });
  });
}

/** The handover checks the rights, and records one event for all that it changes. */
export function storeHandedOverWorkflow({ db }: Transaction, workflow: Workflow): Promise<void> {
  return db.workflows.replace({ id: workflow.id }, workflow);
}
