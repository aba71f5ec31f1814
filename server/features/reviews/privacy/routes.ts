import type { ProjectEdit } from '../../../../models/contracts/people/projects.ts';
import { isHeldBy } from '../../../../models/rules/people/privacy.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { route } from '../../../http/route.ts';
import { confirmProject, listUnconfirmed, previewProject } from '../../people/index.ts';
import { release } from './release.ts';
import { reviewsAbove } from './stacks.ts';
import { reviewsToHold } from './touching.ts';

/** Counts only reviews that the actor sees, or the count would reveal other private work. */
async function countHidden(
  ctx: Context,
  id: string | undefined,
  edit: ProjectEdit,
): Promise<number> {
  const project = await previewProject(ctx, id, edit);
  if (!project.private) return 0;
  const hidden = new Set<number>();
  for await (const batch of reviewsToHold(ctx, project)) {
    for (const review of batch) {
      const all = [review, ...(review.stack ? await reviewsAbove(ctx, review) : [])];
      const open = all.filter(({ projects }) => !isHeldBy(projects, project.id));
      for (const one of open) if (can(ctx.actor, 'review.view', one)) hidden.add(one.id);
    }
  }
  return hidden.size;
}

export const privacyRoutes = [
  route('GET /confirmations', async (ctx) => ({ projects: listUnconfirmed(ctx) })),

  route('POST /projects/:id/confirm', async (ctx, { params, body }) => {
    await confirmProject(ctx, params.id, body.revision);
    return {};
  }),

  route('POST /projects/:id/release', async (ctx, { params, body }) => ({
    released: await release(ctx, params.id, body.review),
  })),

  route('POST /privacy/preview', async (ctx, { body: { id, ...edit } }) => ({
    hiddenReviews: await countHidden(ctx, id, edit),
  })),
];
