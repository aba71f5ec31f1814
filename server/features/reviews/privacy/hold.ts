// Applies a private project's paths to the work that is already there. It only ever hides.

import type { Affected, Project } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { branchesToConfirm } from '../../../../models/rules/people/confirmation.ts';
import { isHeldBy, withHolds } from '../../../../models/rules/people/privacy.ts';
import { branchesTouched } from '../../../../models/rules/people/projects.ts';
import { projectFacet } from '../../../../models/rules/reviews/review-criteria.ts';
import { systemActor } from '../../../access/directory.ts';
import { changeWork } from '../../../access/work-changes.ts';
import { type Context, contextFor } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import type { TaskHandler } from '../../../queue/tasks.ts';
import { setChangeHolds, withDepotLease } from '../../repositories/index.ts';
import { setReviewProjects } from './store.ts';
import { depotsOf, filesOfChanges, reviewsToHold, reviewsWith } from './touching.ts';

function holding(project: Project): (review: Review) => Affected[] {
  return ({ projects, author }) => withHolds(projects, [project.id], author);
}

async function holdChanges(ctx: Context, project: Project, depot: string): Promise<void> {
  const shelved = await ctx.db.changes.find({ depot, status: 'pending', review: null });
  const free = shelved.filter(({ holds = [] }) => !isHeldBy(holds, project.id));
  const files = await filesOfChanges(ctx, depot, free);
  const touching = free.filter(
    ({ id, shelvedBy }) =>
      branchesTouched(ctx.actor.directory, project, files.get(id) ?? [], [shelvedBy]).length > 0,
  );
  for (const [index, { id, shelvedBy, holds = [] }] of touching.entries()) {
    await transact(ctx, async (tx) => {
      await setChangeHolds(tx, id, withHolds(holds, [project.id], shelvedBy));
      if (index < touching.length - 1) return;
      await changeWork(tx, { kind: 'changes', reviews: [] });
    });
  }
}

/**
 * Handles reviews that are in the project but not held: they came in by paths that it no longer
 * has, or while it was public. They are held too, unless they came through an unconfirmed branch.
 */
async function settleUnheld(ctx: Context, project: Project): Promise<void> {
  const isUnheld = ({ id, hold, released }: Affected): boolean =>
    id === project.id && !hold && !released;
  const letGo = ({ projects }: Review): Affected[] => projects.filter((one) => !isUnheld(one));
  for await (const batch of reviewsWith(ctx, projectFacet(project.id))) {
    const unheld = batch.filter(({ projects }) => projects.some(isUnheld));
    const kept = unheld.filter(({ projects }) => wasConfirmed(project, projects));
    await setReviewProjects(ctx, kept, holding(project));
    await setReviewProjects(
      ctx,
      unheld.filter((one) => !kept.includes(one)),
      letGo,
    );
  }
}

/** Whether a review came into a project through no branch that still waits to be confirmed. */
function wasConfirmed(project: Project, projects: readonly Affected[]): boolean {
  const through = projects.find(({ id }) => id === project.id)?.branches ?? [];
  return project.deleted || branchesToConfirm(project).every(({ id }) => !through.includes(id));
}

/** The task carries the project as it was saved, so making it public right away reveals nothing. */
export const holdExistingWork: TaskHandler<'project.hold'> = {
  async run({ app }, { project }): Promise<void> {
    const ctx = contextFor(app, await systemActor(app));
    const depots = project.deleted ? [] : await depotsOf(ctx, project);
    // A write that began before the project was saved may not know of it.
    for (const depot of depots) await withDepotLease(ctx, depot, () => Promise.resolve());

    if (!project.deleted) {
      for await (const batch of reviewsToHold(ctx, project)) {
        await setReviewProjects(ctx, batch, holding(project));
      }
    }
    for (const depot of depots) {
      await holdChanges(ctx, project, depot);
      await transact(ctx, (tx) => tx.record({ type: 'project.held', data: { project, depot } }));
    }
    await settleUnheld(ctx, project);
  },
};
