import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { holdsIn, isHeldBy } from '../../../../models/rules/people/privacy.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { plainActor } from '../../../access/plain-actor.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { findHoldersApart, type Holders } from '../../people/index.ts';

/** The projects that hold a review's parent, or a lower review of its author's in its stack. */
export async function holdersBeneath(
  { db }: Context,
  { parent, stack, author }: Review,
): Promise<string[]> {
  const places = [
    ...(parent ? [{ id: parent.id }] : []),
    ...(stack ? [{ 'stack.id': stack.id, 'stack.position': { $lt: stack.position }, author }] : []),
  ];
  const beneath = places.length > 0 ? await db.reviews.find({ $or: places }) : [];
  return beneath.flatMap(({ projects }) => holdsIn(projects).map(({ id }) => id));
}

/** The projects that hold the pending change which the head version was made from. */
export async function holdersOfSource({ db }: Context, review: Review): Promise<string[]> {
  const { source } = headVersion(review);
  const change = source === null ? null : await db.changes.findOne({ id: source });
  return (change?.holds ?? []).map(({ id }) => id);
}

/** An author always sees their review, so a version would show them whatever it brings. */
function checkAuthorMaySee({ actor }: Context, review: Review, holders: Holders): void {
  if (holders.isOnBranch) return;
  const { directory } = actor;
  const author = plainActor(directory, review.author);
  // Files of a project that the review is in already are the author's own business.
  const newlyTouched = holders.byPath.filter((id) => review.projects.every((one) => one.id !== id));
  for (const id of [...holders.byCommit, ...newlyTouched]) {
    const project = directory.projects.get(id);
    // An outsider has nothing of the project's to give away, and must not learn of it.
    if (!project || !can(actor, 'project.viewHeld', project)) continue;
    if (can(author, 'project.viewHeld', project)) continue;
    throw new Conflict(
      `This has private work of ${project.name}, which ${review.author} may not see, and review ${review.id} is theirs. Make it a review of your own, or leave that work out.`,
    );
  }
}

/**
 * Private work cannot go into someone else's review that its project has no say in. The review
 * would either show it to everyone, or let any user hide it from its own reviewers.
 */
export async function checkMayTakeIn(ctx: Context, review: Review, change: Change): Promise<void> {
  if (ctx.actor.id === review.author || change.status !== 'pending') return;
  const found = await findHoldersApart(ctx, change, change, review.id);
  const byCommit = [...found.byCommit, ...(change.holds ?? []).map(({ id }) => id)];
  checkAuthorMaySee(ctx, review, { ...found, byCommit });

  const unheld = [...found.byPath, ...byCommit].filter((id) => !isHeldBy(review.projects, id));
  if (unheld.length === 0) return;
  const { byPath } = await findHoldersApart(ctx, review, change);
  if (unheld.every((id) => byPath.includes(id))) return;
  throw new Conflict(
    `This has work of a private project that does not keep review ${review.id} private. Make it a review of your own, or ask an administrator to confirm that project's paths.`,
  );
}
