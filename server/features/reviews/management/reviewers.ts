import type { Reviewer } from '../../../../models/contracts/people/principals.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Participation } from '../../../../models/contracts/reviews/review-management.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { bareId } from '../../../../models/rules/people/principals.ts';
import {
  withObjectionsKept,
  withoutObjection,
} from '../../../../models/rules/reviews/objections.ts';
import {
  reviewersOf,
  withRetained,
  withReviewers,
} from '../../../../models/rules/reviews/reviewers.ts';
import { withParticipation } from '../../../../models/rules/reviews/reviews.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { resolveReviewers } from '../../people/index.ts';
import { checkRequiredReviewers, transactOnReview, updateReview } from '../reviews/index.ts';

export interface ReviewerEdit {
  /** Reviewers to add, or whose requirement to change. */
  set?: Reviewer[];
  /** Which of the others leave. */
  removes?(id: string): boolean;
}

export interface ReviewerChange {
  review: Review;
  /** Those whom a project kept from being removed or lowered. */
  retained: string[];
}

function requirementOf(review: Review, id: string): Reviewer['required'] | undefined {
  return review.participants.find((participant) => participant.id === id)?.required;
}

/** Who has come, gone or changed their requirement. */
function differing(before: Review, after: Review): string[] {
  const ids = new Set([...before.participants, ...after.participants].map(({ id }) => id));
  return [...ids].filter((id) => requirementOf(before, id) !== requirementOf(after, id));
}

function causeOf(user: string, before: Review, after: Review): ReviewCause {
  const changed = differing(before, after);
  if (changed.some((id) => id !== user)) {
    const removed = changed.filter((id) => requirementOf(after, id) === undefined);
    return { kind: 'reviewersEdited', removed };
  }
  if (requirementOf(before, user) === undefined) return { kind: 'joined' };
  if (requirementOf(after, user) === undefined) return { kind: 'left' };
  return { kind: requirementOf(after, user) ? 'madeRequired' : 'madeOptional' };
}

/**
 * Anyone may change their own part. Only the author and administrators may change other people's.
 */
export async function changeReviewers(
  tx: Transaction,
  current: Review,
  edit: ReviewerEdit,
): Promise<ReviewerChange> {
  authorize(tx.actor, 'review.join', current);
  const user = signedIn(tx.actor);
  const set = await resolveReviewers(tx, 'participants', edit.set ?? []);
  if (set.some(({ id }) => id === current.author)) {
    throw invalidField('participants', 'The author of a review cannot be its reviewer.');
  }
  const kept = reviewersOf(current).flatMap(
    (reviewer) =>
      set.find(({ id }) => id === reviewer.id) ?? (edit.removes?.(reviewer.id) ? [] : reviewer),
  );
  const wanted = withReviewers(current, [...kept, ...set]);
  const asked = differing(current, wanted);
  if (asked.some((id) => id !== user)) authorize(tx.actor, 'review.editReviewers', current);

  // A retained reviewer is put back with their place and their vote.
  const allowed = reviewersOf(withRetained(wanted, tx.actor.directory));
  const edited = withReviewers(withObjectionsKept(current, tx.actor.directory), allowed);
  // A reviewer who leaves or turns optional by their own choice withdraws their objection.
  const review = asked.includes(user) ? withoutObjection(edited, user) : edited;
  const retained = differing(wanted, review).filter((id) => asked.includes(id));
  checkRequiredReviewers(tx, 'participants', current, review);
  if (differing(current, review).length === 0) return { review: current, retained };
  return {
    review: await updateReview(tx, current, review, causeOf(user, current, review)),
    retained,
  };
}

/** For callers whose reply cannot report that retained reviewers were kept. */
export function checkNoneRetained(field: string, { review, retained }: ReviewerChange): Review {
  if (retained.length === 0) return review;
  const isLowered = retained.every((id) => requirementOf(review, id));
  const kept = `A project keeps ${retained.map(bareId).join(', ')} on this review.`;
  throw invalidField(field, isLowered ? `Voting requirements cannot be reduced. ${kept}` : kept);
}

export function editReviewers(
  ctx: Context,
  id: number,
  edit: ReviewerEdit,
): Promise<ReviewerChange> {
  return transactOnReview(ctx, id, (tx, current) => changeReviewers(tx, current, edit));
}

/** Joining again changes nothing, and so does not undo a requirement. */
export function joinReview(ctx: Context, id: number, asWhom?: Reviewer[]): Promise<ReviewerChange> {
  return transactOnReview(ctx, id, (tx, current) => {
    const user = signedIn(tx.actor);
    const own = { id: user, required: requirementOf(current, user) ?? false };
    return changeReviewers(tx, current, { set: asWhom?.length ? asWhom : [own] });
  });
}

export function setParticipation(ctx: Context, id: number, input: Participation): Promise<Review> {
  return transactOnReview(ctx, id, async (tx, current) => {
    const user = signedIn(tx.actor);
    const { required, notificationsDisabled } = input;
    const set = required === undefined ? [] : [{ id: user, required }];
    const { review, retained } = await changeReviewers(tx, current, { set });
    if (retained.length > 0)
      throw invalidField('required', 'Voting requirements cannot be reduced.');
    if (notificationsDisabled === undefined) return review;

    const changed = withParticipation(review, user, { notificationsDisabled });
    const kind = notificationsDisabled ? 'muted' : 'unmuted';
    return updateReview(tx, review, changed, { kind });
  });
}
