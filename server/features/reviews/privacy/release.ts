// The one way for private work to become public.

import type { Affected, Project } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { isHeldBy, releasedFrom } from '../../../../models/rules/people/privacy.ts';
import { projectFacet } from '../../../../models/rules/reviews/review-criteria.ts';
import { changeDirectory } from '../../../access/directory.ts';
import { authorize, can } from '../../../access/policy.ts';
import { changeWork } from '../../../access/work-changes.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField, NotFound } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { setChangeHolds } from '../../repositories/index.ts';
import { holdersBeneath, loadReview } from '../reviews/index.ts';
import { setReviewProjects } from './store.ts';
import { reviewsWith } from './touching.ts';

function loadHolder({ actor }: Context, id: string): Project {
  authorize(actor, 'site.view');
  const project = actor.directory.projects.get(id);
  if (!project || !can(actor, 'project.view', project)) {
    throw new NotFound(`There is no project ${id}.`);
  }
  authorize(actor, 'project.release', project);
  return project;
}

async function findOne(ctx: Context, project: Project, id: number): Promise<Review[]> {
  const review = await loadReview(ctx, id);
  if (!isHeldBy(review.projects, project.id)) {
    throw invalidField('review', `${project.name} does not keep review ${id} private.`);
  }
  if ((await holdersBeneath(ctx, review)).includes(project.id)) {
    throw new Conflict(
      `Review ${id} has the commits of the reviews beneath it. Release those first.`,
    );
  }
  return [review];
}

async function findAll(ctx: Context, { id }: Project): Promise<Review[]> {
  const held: Review[] = [];
  for await (const batch of reviewsWith(ctx, projectFacet(id))) {
    held.push(...batch.filter(({ projects }) => isHeldBy(projects, id)));
  }
  // From the bottom of each stack up, or one that is still held would hold those above again.
  return held.sort((a, b) => (a.stack?.position ?? 0) - (b.stack?.position ?? 0) || a.id - b.id);
}

function releaseUnreviewed(ctx: Context, { id }: Project): Promise<void> {
  const without = (holds: Affected[] = []): Affected[] => holds.filter((one) => one.id !== id);
  return transact(ctx, async (tx) => {
    for (const change of await tx.db.changes.find({
      status: 'pending',
      review: null,
      'holds.id': id,
    })) {
      await setChangeHolds(tx, change.id, without(change.holds));
    }
    await changeWork(tx, { kind: 'changes', reviews: [] });
  });
}

/** Returns how many reviews it released. The project may be deleted. */
export async function release(asking: Context, id: string, review?: number): Promise<number> {
  const ctx = { ...asking, requestKey: null };
  const project = loadHolder(ctx, id);
  const held = review ? await findOne(ctx, project, review) : await findAll(ctx, project);
  // The audit entry comes first, so that a crash cannot leave a release without one.
  const data = { project: project.id, review: review ?? null, count: held.length };
  await transact(ctx, (tx) => tx.record({ type: 'project.released', data }));
  await setReviewProjects(ctx, held, ({ projects }) => releasedFrom(projects, project.id));
  if (!review) await releaseUnreviewed(ctx, project);
  // Whoever was refused a review is in none of its rooms. This has their window ask again.
  await transact(ctx, changeDirectory);
  return held.length;
}
