import type { JobSpec } from '../../../../models/contracts/jobs/jobs.ts';
import { loadSpecBefore } from '../../../../models/db/job-spec.ts';
import { parseJobQuery, withRenamedFields } from '../../../../models/rules/jobs/job-query.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { insidersOf } from '../../../../models/rules/people/projects.ts';
import { changeDirectory, withFreshDirectory } from '../../../access/directory.ts';
import { can } from '../../../access/policy.ts';
import type { Transaction } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { Reactions } from '../../../core/reactions.ts';

/** A deleted project still keeps its reviews private, and a later group may get the same id. */
async function leaveDeletedProjects(acting: Transaction, principal: string): Promise<void> {
  const tx = await withFreshDirectory(acting);
  const without = (ids: string[]): string[] => ids.filter((id) => id !== principal);
  const projects = [...tx.actor.directory.projects.values()].filter((project) =>
    insidersOf(project).includes(principal),
  );
  for (const project of projects) {
    const branches = project.branches.map((branch) => ({
      ...branch,
      moderators: without(branch.moderators),
    }));
    const $set = { members: without(project.members), branches };
    await tx.db.projects.update({ id: project.id }, { $set });
  }
  if (projects.length > 0) await changeDirectory(tx);
}

/** A job view names fields, so it follows a new name, and keeps its fields from being removed. */
async function followJobSpec(acting: Transaction, spec: JobSpec): Promise<void> {
  const tx = await withFreshDirectory(acting);
  const earlier = await loadSpecBefore(tx, spec);
  for (const project of tx.actor.directory.liveProjects) {
    if ('error' in parseJobQuery(project.jobview, earlier)) continue;
    const jobview = withRenamedFields(project.jobview, earlier, spec);
    if ('error' in parseJobQuery(jobview, spec)) {
      const name = can(tx.actor, 'project.view', project) ? project.name : 'a private project';
      throw new Conflict(
        `The job view of ${name} uses a field that would be removed. Change that first.`,
      );
    }
    if (jobview === project.jobview) continue;
    await tx.db.projects.update({ id: project.id }, { $set: { jobview }, $inc: { revision: 1 } });
    await changeDirectory(tx);
  }
}

export const projectReactions: Reactions = {
  'jobspec.updated': (tx, { spec }) => followJobSpec(tx, spec),
  'group.removed': (tx, { group }) => leaveDeletedProjects(tx, asPrincipal(group.id)),
};
