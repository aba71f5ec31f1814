import type { DashboardEntry, ReviewRole } from '../../../../models/contracts/reviews/dashboard.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { BY_FACET } from '../../../../models/db/schemas/reviews.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { bindingProjects, moderatedPlaces } from '../../../../models/rules/people/projects.ts';
import { blockersOf } from '../../../../models/rules/reviews/requirements/requirements.ts';
import { holdersOf } from '../../../../models/rules/reviews/requirements/standards.ts';
import {
  participantFacet,
  projectFacet,
} from '../../../../models/rules/reviews/review-criteria.ts';
import { withFacets } from '../../../../models/rules/reviews/review-keys.ts';
import { reviewersOf } from '../../../../models/rules/reviews/reviewers.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { MAX_PAGE } from '../../../../models/rules/rooms.ts';
import { can, signedIn } from '../../../access/policy.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Actor, Context } from '../../../core/context.ts';
import { standardsFor, summarizeReview } from '../reviews/index.ts';

function rolesIn(review: Review, { id: user, directory }: Actor): ReviewRole[] {
  const isAuthor = user === review.author;
  // A draft appears only on its author's dashboard.
  if (review.draft) return isAuthor ? ['author'] : [];
  const isAmong = (principals: string[]): boolean =>
    holdersOf(principals, review, directory).some((one) => one === user);
  const seats = isAuthor ? [] : reviewersOf(review).filter(({ id }) => isAmong([id]));
  const moderators = moderatedPlaces(directory, bindingProjects(review)).flatMap(
    ({ branch }) => branch.moderators,
  );
  const holds: [ReviewRole, boolean][] = [
    ['author', isAuthor],
    ['reviewer', seats.length > 0],
    ['required_reviewer', seats.some(({ required }) => required)],
    ['moderator', isAmong(moderators)],
  ];
  return holds.filter(([, isHeld]) => isHeld).map(([role]) => role);
}

/** Null unless the review is open and concerns the viewer. */
export function entryFor(viewer: Context, review: Review): DashboardEntry | null {
  if (tabOf(review) === 'closed' || !can(viewer.actor, 'review.view', review)) return null;
  const roles = rolesIn(review, viewer.actor);
  if (roles.length === 0 && !review.turns.some(({ user }) => user === viewer.actor.id)) return null;
  const blockers = blockersOf(review, standardsFor(viewer));
  return { ...summarizeReview(viewer, review), roles, blockers };
}

function facetsConcerning(actor: Actor): string[] {
  const user = signedIn(actor);
  const { directory } = actor;
  const moderated = directory.liveProjects.flatMap(({ id, branches }) =>
    branches
      .filter(({ moderators }) => directory.includes(moderators, user))
      .map((branch) => projectFacet(id, branch.id)),
  );
  const seats = [user, ...directory.groupsOf(user).map(asPrincipal)];
  return [...seats.map(participantFacet), ...moderated];
}

/** Latest update first. */
export async function listEntries(ctx: Context): Promise<DashboardEntry[]> {
  const { actor, db } = ctx;
  const newest = { sort: { updated: -1, id: -1 }, limit: MAX_PAGE } as const;
  const concerning = await db.reviews.find(
    { ...withFacets(facetsConcerning(actor), ['opened']), ...visibleTo(actor) },
    { hint: BY_FACET.updated, ...newest },
  );
  // A review that only its merge brings into a moderator's project has no facet for that project.
  const others = { 'turns.user': signedIn(actor), id: { $nin: concerning.map(({ id }) => id) } };
  const due = await db.reviews.find({ ...others, ...visibleTo(actor) }, newest);
  return [...concerning, ...due]
    .sort((a, b) => b.updated - a.updated || b.id - a.id)
    .flatMap((review) => entryFor(ctx, review) ?? []);
}
