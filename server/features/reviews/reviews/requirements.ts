// Checks a review's requirements for commands.

import type { Reviewer } from '../../../../models/contracts/people/principals.ts';
import type { Project } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { mentionsIn } from '../../../../models/rules/comments/mentions.ts';
import { asPrincipal, stricter } from '../../../../models/rules/people/principals.ts';
import { isHeldBy } from '../../../../models/rules/people/privacy.ts';
import { insidersOf, mergeAffected } from '../../../../models/rules/people/projects.ts';
import { reviewerRequirements } from '../../../../models/rules/reviews/requirements/votes.ts';
import {
  withMergeProjects,
  withMoreReviewers,
  withOwnedFiles,
} from '../../../../models/rules/reviews/reviewers.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import type { Mover } from '../../../../models/rules/reviews/transitions.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import type { Span } from '../../../depot/depot.ts';
import { findAffected } from '../../people/index.ts';
import { findOwnedFiles } from './code-owners.ts';
import { resolveMentions } from './mentions.ts';
import { moverFor, standardsFor } from './standards.ts';
import { saveReview, transactOnReview } from './store.ts';
import { withUndoneSpans } from './undone.ts';

/**
 * The actor as the judge of a commit. All who see the review will read a refusal, so it names only
 * the projects that each of them may know of.
 */
export function committerFor(ctx: Context, review: Review): Mover {
  const sees = (project: Project): boolean =>
    !project.private ||
    (isHeldBy(review.projects, project.id) &&
      ctx.actor.directory.includes(insidersOf(project), review.author));
  return { ...moverFor(ctx), sees };
}

/**
 * The review as it is now, with the projects and owners that `merge` touches. That is what its commit
 * does to the branch, so they have a say too. They are stored, so that the review shows what it needs.
 */
export async function withProjectsOfMerge(
  ctx: Context,
  seen: Review,
  merge: Span & { base: string },
): Promise<Review> {
  const depot = ctx.app.depots.open(seen.depot);
  const spans = await withUndoneSpans(depot, merge);
  const touched = await findAffected(ctx, seen, ...spans);
  const owned = await findOwnedFiles(ctx, seen, merge.base, async () =>
    (await depot.pathsOf(spans)).flat(),
  );
  return transactOnReview({ ...ctx, requestKey: null }, seen.id, async (tx, current) => {
    const all = mergeAffected([...(current.mergeProjects ?? []), ...touched]);
    const placed = withOwnedFiles(withMergeProjects(current, all, tx.actor.directory), owned);
    return placed === current ? current : saveReview(tx, current, placed, { kind: 'rechecked' });
  });
}

/** Refuses, under `field`, a reviewer whom a change makes required and who could never vote. */
export function checkRequiredReviewers(
  ctx: Context,
  field: string,
  before: Review | null,
  after: Review,
): void {
  const isRaised = (id: string): boolean => {
    const [was = false, is = false] = [before, after].map(
      (review) => review?.participants.find((one) => one.id === id)?.required,
    );
    return stricter(was, is) !== was;
  };
  for (const { condition, deadEnd } of reviewerRequirements(after, standardsFor(ctx))) {
    // A group can get members later, and a project's default reviewers are not the caller's choice.
    if (deadEnd?.wayOut !== 'reviewers' || deadEnd.cause === 'tooFew') continue;
    const why = deadEnd.cause === 'disabled' ? 'cannot log in' : 'may not see this review';
    if ('user' in condition && isRaised(condition.user)) {
      throw invalidField(field, `${condition.user} ${why}, so their vote cannot be required.`);
    }
    if ('group' in condition && isRaised(asPrincipal(condition.group))) {
      throw invalidField(
        field,
        `Members of ${condition.group} ${why}, so their votes cannot be required.`,
      );
    }
  }
}

/** The same for a review that is about to be added, with the reviewers that were `asked` for. */
export async function checkNewReviewers(
  ctx: Context,
  review: Review,
  asked: readonly Reviewer[],
): Promise<void> {
  if (asked.some(({ id, required }) => required && id === review.author)) {
    throw invalidField('reviewers', 'The author of a review cannot be its reviewer.');
  }
  const projects = await findAffected(ctx, review, headVersion(review));
  const mentioned = await resolveMentions(ctx, { projects }, mentionsIn(review.description));
  checkRequiredReviewers(
    ctx,
    'reviewers',
    null,
    withMoreReviewers({ ...review, projects }, mentioned),
  );
}
