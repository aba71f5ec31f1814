import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { insidersOf } from '../../../../models/rules/people/projects.ts';
import { changeDirectory, withFreshDirectory } from '../../../access/directory.ts';
import type { Transaction } from '../../../core/context.ts';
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

export const projectReactions: Reactions = {
  'group.removed': (tx, { group }) => leaveDeletedProjects(tx, asPrincipal(group.id)),
};
