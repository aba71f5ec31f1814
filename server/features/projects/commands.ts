import { isDeepStrictEqual } from 'node:util';
import type { NewProject, Project, ProjectEdit } from '../../../models/contracts/teams/projects.ts';
import {
  asPrincipal,
  freeId,
  groupsIn,
  slugOf,
  usersIn,
} from '../../../models/rules/teams/principals.ts';
import { NO_CALLS } from '../../../models/rules/teams/projects.ts';
import { changeAccess, transactOnDirectory } from '../../access/directory.ts';
import { authorize } from '../../access/policy.ts';
import type { Context, Transaction } from '../../core/context.ts';
import { checkBasis, invalidField } from '../../core/errors.ts';
import { checkTextSize } from '../../core/parse.ts';
import { checkJobview } from '../jobs/index.ts';
import { resolvePrincipals, resolveUsers } from '../users/index.ts';
import { editBranches, editDemands, NO_DEMANDS } from './branches.ts';
import { editCalls } from './calls.ts';
import { loadProject } from './queries.ts';
import { checkDefaultReviewers } from './required-reviewers.ts';

function checkName({ actor }: Context, name: string, own?: Project): void {
  const slug = slugOf(name);
  if (slug === '') throw invalidField('name', 'Must have a letter or a digit.');
  if (actor.directory.liveProjects.some((other) => other !== own && slugOf(other.name) === slug)) {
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

async function edited(tx: Transaction, project: Project, edit: ProjectEdit): Promise<Project> {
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
    ...editCalls(tx, project, edit),
    name: edit.name ?? project.name,
    description: edit.description?.trim() ?? project.description,
    members: await editMembers(tx, project.members, edit),
    owners: await resolveUsers(tx, 'owners', edit.owners ?? project.owners),
    private: edit.private ?? project.private,
    branches,
    jobview: edit.jobview ?? project.jobview,
    emailFlags: { ...project.emailFlags, ...edit.emailFlags },
    revision: project.revision + 1,
  };
  checkDefaultReviewers(tx, project, changed);
  return changed;
}

export function createProject(ctx: Context, input: NewProject): Promise<Project> {
  authorize(ctx.actor, 'project.add', ctx.app.settings);
  return transactOnDirectory(ctx, async (tx) => {
    checkName(tx, input.name);
    const blank: Project = {
      ...NO_DEMANDS,
      ...NO_CALLS,
      // Not that of a deleted project either, whose reviews would come with it.
      id: freeId(input.name.replace(/^\s*swarm\W+project\W+/i, ''), (id) =>
        tx.actor.directory.projects.has(id),
      ),
      name: input.name,
      description: '',
      members: [],
      owners: [],
      private: false,
      deleted: false,
      branches: [],
      jobview: '',
      emailFlags: { review_email_project_members: true, change_email_project_users: true },
      revision: 0,
    };
    const project = await edited(tx, blank, input);
    await tx.db.projects.insert(project);
    await changeAccess(tx);
    await tx.record({ type: 'project.added', data: { project } });
    return project;
  });
}

export function editProject(ctx: Context, id: string, edit: ProjectEdit): Promise<Project> {
  return transactOnDirectory(ctx, async (tx) => {
    const current = loadProject(tx, id);
    authorize(tx.actor, 'project.edit', current);
    checkBasis('project', current.revision, edit.revision);
    if (edit.name !== undefined && edit.name !== current.name) {
      authorize(tx.actor, 'project.rename', tx.app.settings);
      checkName(tx, edit.name, current);
    }
    const project = await edited(tx, current, edit);
    await tx.db.projects.replace({ id: project.id }, project);
    await changeAccess(tx);
    await tx.record({ type: 'project.updated', data: { project } });
    return project;
  });
}

export function deleteProject(ctx: Context, id: string): Promise<void> {
  return transactOnDirectory(ctx, async (tx) => {
    const project = loadProject(tx, id);
    authorize(tx.actor, 'project.edit', project);
    await tx.db.projects.update({ id: project.id }, { $set: { deleted: true } });
    await tx.db.follows.delete({ type: 'project', id: project.id });
    await changeAccess(tx);
    await tx.record({ type: 'project.removed', data: { project } });
  });
}
