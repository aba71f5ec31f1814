import type {
  BranchInput,
  DemandsInput,
  ProjectBranch,
  ReviewDemands,
} from '../../../../models/contracts/people/projects.ts';
import { flawInPath, parsePath, tidyPaths } from '../../../../models/rules/people/branch-paths.ts';
import { asPrincipal, freeId, nameKey } from '../../../../models/rules/people/principals.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { resolvePrincipals, resolveReviewers } from '../users/index.ts';

export const NO_DEMANDS: ReviewDemands = {
  defaultReviewers: [],
  retainDefaultReviewers: false,
  minimumUpVotes: null,
  workflow: null,
};

/** A workflow that is no longer shared may stay where it is already used. */
function checkWorkflow({ actor }: Context, field: string, id: number): void {
  const workflow = actor.directory.workflows.get(id);
  if (!workflow || !can(actor, 'workflow.view', workflow)) {
    throw invalidField(field, `There is no workflow ${id}.`);
  }
}

/** `prefix` leads to the part of the form that holds them. */
export async function editDemands(
  ctx: Context,
  prefix: string,
  current: ReviewDemands,
  { defaults, retainDefaultReviewers, minimumUpVotes, workflow }: DemandsInput,
): Promise<ReviewDemands> {
  if (workflow && workflow !== current.workflow) checkWorkflow(ctx, `${prefix}workflow`, workflow);
  return {
    defaultReviewers: defaults
      ? await resolveReviewers(ctx, `${prefix}defaults`, defaults.reviewers)
      : current.defaultReviewers,
    retainDefaultReviewers: retainDefaultReviewers ?? current.retainDefaultReviewers,
    minimumUpVotes: minimumUpVotes === undefined ? current.minimumUpVotes : minimumUpVotes,
    workflow: workflow === undefined ? current.workflow : workflow,
  };
}

async function checkPaths(
  ctx: Context,
  field: string,
  entries: readonly string[],
  accepted: readonly string[],
): Promise<string[]> {
  const paths = tidyPaths(entries);
  if (paths.length === 0) throw invalidField(field, 'Give at least one path.');
  // Someone who cannot read one of the project's depots can still save its other settings.
  for (const line of paths.filter((path) => !accepted.includes(path))) {
    const flaw = flawInPath(line);
    if (flaw) throw invalidField(field, `${line} ${flaw}.`);
    const { depot } = parsePath(line);
    const exists =
      can(ctx.actor, 'depot.read', { depot }) && (await ctx.db.depots.count({ name: depot })) > 0;
    if (!exists) throw invalidField(field, `There is no depot ${depot}, which ${line} names.`);
  }
  return paths;
}

function checkNames(inputs: readonly BranchInput[]): void {
  const keys = inputs.map(({ name }) => nameKey(name));
  for (const [index, key] of keys.entries()) {
    const field = `branches.${index}.name`;
    if (keys.indexOf(key) < index) throw invalidField(field, 'Another branch has that name.');
  }
}

/** The list is replaced. A branch that comes with its id, or else its old name, keeps its id. */
export async function editBranches(
  ctx: Context,
  current: readonly ProjectBranch[],
  inputs: readonly BranchInput[],
): Promise<ProjectBranch[]> {
  checkNames(inputs);
  const accepted = current.flatMap(({ paths }) => paths);
  const branches: ProjectBranch[] = [];
  const isTaken = (id: string): boolean => branches.some((branch) => branch.id === id);
  const isClaimed = (id: string): boolean => isTaken(id) || inputs.some((input) => input.id === id);

  for (const [index, input] of inputs.entries()) {
    const prefix = `branches.${index}.`;
    const known = current.find(({ id, name }) =>
      input.id ? id === input.id && !isTaken(id) : name === input.name && !isClaimed(id),
    );
    const groups = (input['moderators-groups'] ?? []).map(asPrincipal);
    const moderators = [...(input.moderators ?? []), ...groups];
    branches.push({
      ...(await editDemands(
        ctx,
        prefix,
        { ...NO_DEMANDS, workflow: known?.workflow ?? null },
        input,
      )),
      id:
        known?.id ??
        freeId('branch', input.name, (id) => isTaken(id) || (id !== input.id && isClaimed(id))),
      name: input.name,
      paths: await checkPaths(ctx, `${prefix}paths`, input.paths, accepted),
      moderators: await resolvePrincipals(ctx, `${prefix}moderators`, moderators),
    });
  }
  return branches;
}
