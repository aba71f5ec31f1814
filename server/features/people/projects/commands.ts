import { isDeepStrictEqual } from 'node:util';
import type {
  NewProject,
  Project,
  ProjectEdit,
} from '../../../../models/contracts/people/projects.ts';
import { loadSpec } from '../../../../models/db/job-spec.ts';
import { parseJobQuery } from '../../../../models/rules/jobs/job-query.ts';
import {
  withAllConfirmed,
  withNewPathsConfirmed,
} from '../../../../models/rules/people/confirmation.ts';
import {
  asPrincipal,
  freeId,
  groupsIn,
  nameKey,
  usersIn,
} from '../../../../models/rules/people/principals.ts';
import { insidersOf, NO_CALLS } from '../../../../models/rules/people/projects.ts';
import { changeDirectory, transactOnDirectory } from '../../../access/directory.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, checkExpectedRevision, invalidField, NotFound } from '../../../core/errors.ts';
import { checkTextSize } from '../../../core/parse.ts';
import { hasFailed } from '../../../queue/failures.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { resolvePrincipals, resolveUsers } from '../users/index.ts';
import { editBranches, editDemands, NO_DEMANDS } from './branches.ts';
import { editCalls } from './calls.ts';
import { loadProject } from './queries.ts';
import { checkDefaultReviewers } from './required-reviewers.ts';

function checkName({ actor }: Context, name: string, own?: Project): void {
  const key = nameKey(name);
  if (actor.directory.liveProjects.some((other) => other !== own && nameKey(other.name) === key)) {
    throw invalidField('name', 'That name is taken.');
  }
}

async function editMembers(
  ctx: Context,
  current: readonly string[],
  edit: ProjectEdit,
): Promise<string[]> {
  // Groups may come in either list. If they come in neither, they stay.
  const named = groupsIn(edit.members ?? []);
  const groups = [...named, ...(edit.subgroups ?? (named.length > 0 ? [] : groupsIn(current)))];
  const members = [...usersIn(edit.members ?? current), ...groups.map(asPrincipal)];
  if (members.length === 0) throw invalidField('members', 'A project needs at least one member.');
  return resolvePrincipals(ctx, 'members', members);
}

async function checkJobview(ctx: Context, jobview: string): Promise<void> {
  const parsed = parseJobQuery(jobview, await loadSpec(ctx));
  if ('error' in parsed) throw invalidField('jobview', parsed.error);
}

async function edited(tx: Context, project: Project, edit: ProjectEdit): Promise<Project> {
  checkTextSize('description', edit.description, tx.app.settings.limits.text_bytes);
  if (edit.jobview && edit.jobview !== project.jobview) await checkJobview(tx, edit.jobview);
  const branches = edit.branches
    ? await editBranches(tx, project.branches, edit.branches)
    : project.branches;
  if (!isDeepStrictEqual(branches, project.branches)) {
    authorize(tx.actor, 'project.editBranches', tx.app.settings);
  }
  const changed: Project = {
    ...project,
    ...(await editDemands(tx, '', project, edit)),
    ...(await editCalls(tx, project, edit)),
    name: edit.name ?? project.name,
    description: edit.description?.trim() ?? project.description,
    members: await editMembers(tx, project.members, edit),
    owners: await resolveUsers(tx, 'owners', edit.owners ?? project.owners),
    private: edit.private ?? project.private,
    wasPrivate: project.wasPrivate || edit.private === true,
    branches,
    jobview: edit.jobview ?? project.jobview,
    emailFlags: { ...project.emailFlags, ...edit.emailFlags },
    revision: project.revision + 1,
  };
  checkDefaultReviewers(tx, project, changed);
  return can(tx.actor, 'project.confirm') ? withNewPathsConfirmed(project, changed) : changed;
}

function newProject(ctx: Context, input: NewProject): Promise<Project> {
  authorize(ctx.actor, 'project.add', ctx.app.settings);
  checkName(ctx, input.name);
  const blank: Project = {
    ...NO_DEMANDS,
    ...NO_CALLS,
    // A deleted project's id is not reused either, or the new project would get its reviews.
    id: freeId('project', input.name.replace(/^\s*swarm\W+project\W+/i, ''), (id) =>
      ctx.actor.directory.projects.has(id),
    ),
    name: input.name,
    description: '',
    members: [],
    owners: [],
    private: false,
    wasPrivate: false,
    confirmedPaths: [],
    deleted: false,
    branches: [],
    jobview: '',
    emailFlags: { review_email_project_members: true, change_email_project_users: true },
    revision: 0,
  };
  // Without an owner, any member could take its rules away.
  const creator = ctx.actor.id === null ? [] : [ctx.actor.id];
  return edited(ctx, blank, { ...input, owners: input.owners?.length ? input.owners : creator });
}

function changedProject(ctx: Context, id: string, edit: ProjectEdit): Promise<Project> {
  const current = loadProject(ctx, id);
  authorize(ctx.actor, 'project.edit', current);
  checkExpectedRevision('project', current.revision, edit.revision);
  if (edit.name !== undefined && edit.name !== current.name) {
    authorize(ctx.actor, 'project.rename', ctx.app.settings);
    checkName(ctx, edit.name, current);
  }
  return edited(ctx, current, edit);
}

/** The project as a save would leave it. */
export function previewProject(
  ctx: Context,
  id: string | undefined,
  edit: ProjectEdit,
): Promise<Project> {
  if (id !== undefined) return changedProject(ctx, id, edit);
  return newProject(ctx, { ...edit, name: edit.name ?? '' });
}

/** The settings that decide which work a project keeps private. */
function reachOf(project: Project | undefined): unknown {
  if (!project?.private) return null;
  return [project.branches.map(({ paths }) => paths), project.confirmedPaths, insidersOf(project)];
}

function countHeld({ db }: Context, { id }: Project): Promise<number> {
  return db.reviewCounts.sum('count', {
    projects: { $elemMatch: { id, hold: { $exists: true } } },
  });
}

export interface Saved {
  project: Project;
  hiddenReviews: number;
}

/** Returns once the work that the project now covers is private. */
async function saveProject(
  ctx: Context,
  make: (tx: Transaction) => Promise<Project>,
): Promise<Saved> {
  const { project, task, held } = await transactOnDirectory(ctx, async (tx) => {
    const made = await make(tx);
    const before = tx.actor.directory.projects.get(made.id);
    await (before ? tx.db.projects.replace({ id: made.id }, made) : tx.db.projects.insert(made));
    await changeDirectory(tx);
    await tx.record({
      type: before ? 'project.updated' : 'project.added',
      data: { project: made },
    });
    const reachesMore = made.private && !isDeepStrictEqual(reachOf(before), reachOf(made));
    return {
      project: made,
      task: reachesMore
        ? await enqueue(tx, 'project.hold', { project: { ...made, ...NO_CALLS } })
        : null,
      held: reachesMore ? await countHeld(tx, made) : 0,
    };
  });
  if (task === null) return { project, hiddenReviews: 0 };
  await ctx.app.queue.finish(task);
  if (await hasFailed(ctx, task)) {
    throw new Conflict(
      'The project is saved, but some of its existing work is not private yet. An administrator can try that again on the Queue tab.',
    );
  }
  return { project, hiddenReviews: Math.max(0, (await countHeld(ctx, project)) - held) };
}

export function createProject(ctx: Context, input: NewProject): Promise<Saved> {
  return saveProject(ctx, (tx) => newProject(tx, input));
}

export function editProject(ctx: Context, id: string, edit: ProjectEdit): Promise<Saved> {
  return saveProject(ctx, (tx) => changedProject(tx, id, edit));
}

/** `revision` is the one that the administrator saw, so that nothing is confirmed unseen. */
export function confirmProject(ctx: Context, id: string, revision?: number): Promise<Saved> {
  authorize(ctx.actor, 'project.confirm');
  return saveProject(ctx, async (tx) => {
    const current = tx.actor.directory.liveProjects.find((one) => one.id === id);
    if (!current) throw new NotFound(`There is no project ${id}.`);
    checkExpectedRevision('project', current.revision, revision);
    return { ...withAllConfirmed(current), revision: current.revision + 1 };
  });
}

export function deleteProject(ctx: Context, id: string): Promise<void> {
  return transactOnDirectory(ctx, async (tx) => {
    const project = loadProject(tx, id);
    authorize(tx.actor, 'project.edit', project);
    await tx.db.projects.update({ id: project.id }, { $set: { deleted: true } });
    await changeDirectory(tx);
    await tx.record({ type: 'project.removed', data: { project } });
  });
}

/** The handover checks the rights, and records one event for all that it changes. */
export function storeHandedOverProject({ db }: Transaction, project: Project): Promise<void> {
  return db.projects.replace({ id: project.id }, project);
}
