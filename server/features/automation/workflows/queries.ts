import type {
  Mode,
  RuleName,
  Workflow,
  WorkflowFilter,
  WorkflowRules,
  WorkflowView,
} from '../../../../models/contracts/automation/workflows.ts';
import type { Project } from '../../../../models/contracts/people/projects.ts';
import { GLOBAL_ID, globalWorkflow } from '../../../../models/rules/automation/workflows.ts';
import { groupsIn, usersIn } from '../../../../models/rules/people/principals.ts';
import { usesWorkflow } from '../../../../models/rules/people/projects.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound, TurnedOff } from '../../../core/errors.ts';
import { byName } from './shareable.ts';

export function checkWorkflowsOn({ actor, app }: Context): void {
  authorize(actor, 'site.view');
  if (!app.settings.workflow.enabled) {
    throw new TurnedOff('Workflows are turned off on this server (workflow.enabled).');
  }
}

/** Every workflow, without an access check: the global one, then the others by name. */
export function allWorkflows({ actor: { directory } }: Context): Workflow[] {
  const others = [...directory.workflows.values()].filter(({ id }) => id !== GLOBAL_ID);
  return [globalWorkflow(directory), ...others.sort(byName)];
}

export function listWorkflows(ctx: Context, filter: WorkflowFilter = {}): Workflow[] {
  checkWorkflowsOn(ctx);
  const { name: wanted, testdefinitions } = filter;
  return allWorkflows(ctx)
    .filter((workflow) => can(ctx.actor, 'workflow.view', workflow))
    .filter(({ name }) => wanted === undefined || name.toLowerCase() === wanted.toLowerCase())
    .filter(
      ({ tests }) => !testdefinitions || tests.some(({ id }) => testdefinitions.includes(id)),
    );
}

export function loadWorkflow(ctx: Context, id: number): Workflow {
  const workflow = listWorkflows(ctx).find((one) => one.id === id);
  if (!workflow) throw new NotFound(`There is no workflow ${id}.`);
  return workflow;
}

export function projectsUsing({ actor }: Context, { id }: Workflow): Project[] {
  return actor.directory.liveProjects.filter((project) => usesWorkflow(project, id));
}

export function presentWorkflow(ctx: Context, workflow: Workflow): WorkflowView {
  const { actor } = ctx;
  const { rules, enforced, exclusions, tests, ...basics } = workflow;
  const isGlobal = workflow.id === GLOBAL_ID;
  const unenforced = isGlobal ? 'default' : 'inherit';
  const ruleOf = <Name extends RuleName>(
    name: Name,
  ): { rule: WorkflowRules[Name]; mode: Mode } => ({
    rule: rules[name],
    mode: enforced.includes(name) ? 'policy' : unenforced,
  });
  return {
    ...basics,
    on_submit: { with_review: ruleOf('with_review'), without_review: ruleOf('without_review') },
    end_rules: { update: ruleOf('update') },
    auto_approve: ruleOf('auto_approve'),
    counted_votes: ruleOf('counted_votes'),
    ...(isGlobal && {
      user_exclusions: { rule: usersIn(exclusions), mode: 'policy' },
      group_exclusions: { rule: groupsIn(exclusions), mode: 'policy' },
    }),
    tests: tests.map((test) => ({
      ...test,
      name: actor.directory.testDefinitions.get(test.id)?.name ?? '',
    })),
    isOwner: actor.directory.includes(workflow.owners, actor.id),
    canEdit: can(actor, 'workflow.edit', workflow),
    isInUse: projectsUsing(ctx, workflow).length > 0,
  };
}
