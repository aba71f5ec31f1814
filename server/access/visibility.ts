// The policy as MongoDB filters and bulk checks, for lists and replies.

import type { Comment } from '../../models/contracts/comments/comments.ts';
import type { Affected, AffectedMap, Project } from '../../models/contracts/people/projects.ts';
import type { Change } from '../../models/contracts/repositories/changes.ts';
import { projectFacet } from '../../models/rules/reviews/review-criteria.ts';
import type { Actor, Context } from '../core/context.ts';
import { can } from './policy.ts';
import type { AccessScope } from './rights/reviews.ts';

function hiddenDepots(actor: Actor): string[] {
  const restricted = [...actor.directory.depots.keys()];
  return restricted.filter((depot) => !can(actor, 'depot.read', { depot }));
}

/** The projects that may hold work which the actor does not see. */
export function inaccessibleProjects(actor: Actor): Project[] {
  const projects = [...actor.directory.projects.values()];
  return projects.filter(
    (project) => project.wasPrivate && !can(actor, 'project.viewHeld', project),
  );
}

/** `depot.read` as a query, for rows that have a `depot`. */
export function inReadableDepots(actor: Actor): object {
  const only = actor.limits?.depots?.filter((depot) => can(actor, 'depot.read', { depot }));
  // Some activity is in no depot.
  if (only) return { depot: { $in: [...only, null] } };
  const hidden = hiddenDepots(actor);
  return hidden.length > 0 ? { depot: { $nin: hidden } } : {};
}

/** `review.view` as a query, for reviews and activity. It is empty where nothing is hidden. */
export function visibleTo(actor: Actor): object {
  const closed = inaccessibleProjects(actor);
  if (closed.length === 0) return inReadableDepots(actor);
  const held = {
    id: { $in: closed.map(({ id }) => id) },
    hold: { $exists: true },
    ...(actor.id !== null && { 'hold.author': { $ne: actor.id } }),
  };
  const inPrivate = {
    id: { $in: closed.flatMap((project) => (project.private ? project.id : [])) },
    hold: { $exists: false },
    released: { $exists: false },
  };
  const hiding = [held, inPrivate].map((entry) => ({ projects: { $elemMatch: entry } }));
  return { ...inReadableDepots(actor), $nor: hiding };
}

export function knowsProject(actor: Actor, id: string): boolean {
  const project = actor.directory.projects.get(id);
  return project !== undefined && !project.deleted && can(actor, 'project.view', project);
}

/** The projects of a review or an activity item, without those that the actor may not see. */
export function presentProjects(actor: Actor, affected: readonly Affected[]): AffectedMap {
  const known = affected.filter(({ id }) => knowsProject(actor, id));
  return known.length > 0
    ? Object.fromEntries(known.map(({ id, branches }) => [id, branches]))
    : [];
}

/** The users among `users` who may not see the review. */
export async function deniedAmong(
  { actor: { directory }, db }: Context,
  review: AccessScope,
  users: readonly string[],
): Promise<string[]> {
  // Most users are allowed even with the lowest role, so their accounts need not be loaded.
  const doubtful = users.filter(
    (id) => !can({ id, role: 'user', directory }, 'review.view', review),
  );
  if (doubtful.length === 0) return [];
  const accounts = await db.users.find({ id: { $in: doubtful } });
  return accounts
    .filter(({ id, role }) => !can({ id, role, directory }, 'review.view', review))
    .map(({ id }) => id);
}

/** The ids among `reviews` that a private project hides from the actor. */
export async function hiddenAmong(
  { actor, db }: Context,
  reviews: readonly (number | null | undefined)[],
): Promise<Set<number>> {
  const ids = [...new Set(reviews)].filter((id) => typeof id === 'number');
  if (ids.length === 0 || inaccessibleProjects(actor).length === 0) return new Set();
  const found = await db.reviews.find({ id: { $in: ids }, 'projects.0': { $exists: true } });
  return new Set(found.filter((review) => !can(actor, 'review.view', review)).map(({ id }) => id));
}

/** The ids of all reviews in a depot that a private project hides from the actor. */
export async function hiddenReviewsIn({ actor, db }: Context, depot: string): Promise<number[]> {
  const hidden = inaccessibleProjects(actor);
  if (hidden.length === 0) return [];
  return db.reviews.distinct('id', {
    depot,
    facets: { $in: hidden.map(({ id }) => projectFacet(id)) },
    $nor: [visibleTo(actor)],
  });
}

/** Judges a pending change that is in no review. One that is in a review is judged by that. */
export function seesUnreviewed(actor: Actor, change: Change): boolean {
  const { depot, status, review, holds = [] } = change;
  if (status !== 'pending' || review !== null) return true;
  return can(actor, 'review.view', { depot, projects: holds });
}

/** The comments that the actor may read. Each is as private as its review or change. */
export async function visibleComments<One extends Pick<Comment, 'depot' | 'context'>>(
  ctx: Context,
  comments: readonly One[],
): Promise<One[]> {
  const onChanges = comments
    .filter(({ context }) => !context.review)
    .flatMap(({ context }) => context.change ?? []);
  const pending =
    onChanges.length > 0
      ? await ctx.db.changes.find({ id: { $in: onChanges }, status: 'pending' })
      : [];
  const holders = new Map(pending.map(({ id, review }) => [id, review]));
  const reviewOf = ({ context }: One): number =>
    context.review ?? holders.get(context.change ?? 0) ?? 0;

  const hidden = await hiddenAmong(ctx, comments.map(reviewOf));
  const isReadable = ({ depot }: One): boolean =>
    depot === null ? can(ctx.actor, 'site.view') : can(ctx.actor, 'depot.read', { depot });
  const held = new Set(pending.flatMap((one) => (seesUnreviewed(ctx.actor, one) ? [] : one.id)));
  return comments.filter(
    (one) => isReadable(one) && !hidden.has(reviewOf(one)) && !held.has(one.context.change ?? 0),
  );
}
