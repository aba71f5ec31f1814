import { isDeepStrictEqual } from 'node:util';
import type {
  DescriptionEdit,
  TurnEdit,
} from '../../../../models/contracts/reviews/review-management.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { newMentions } from '../../../../models/rules/comments/mentions.ts';
import { withObjectionsKept } from '../../../../models/rules/reviews/objections.ts';
import {
  withAuthor,
  withMoreReviewers,
  withProjects,
  withRetained,
} from '../../../../models/rules/reviews/reviewers.ts';
import { headVersion, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { calling } from '../../../../models/rules/reviews/turns.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { deniedAmong } from '../../../access/visibility.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import { checkTextSize } from '../../../core/parse.ts';
import { findAffected, resolveUsers } from '../../people/index.ts';
import { describePendingChange } from '../../repositories/index.ts';
import {
  checkRequiredReviewers,
  loadReview,
  resolveMentions,
  transactOnReview,
  updateReview,
  withDescription,
} from '../reviews/index.ts';

export async function describe(
  tx: Transaction,
  current: Review,
  edit: DescriptionEdit,
  attachments?: Review['attachments'],
): Promise<Review> {
  checkTextSize('description', edit.description, tx.app.settings.limits.text_bytes);
  const description = edit.description.trim();
  authorize(tx.actor, 'review.describe', current);
  if (edit.previous !== undefined && edit.previous.trim() !== current.description.trim()) {
    throw new Conflict('Someone else has changed the description since you opened it.');
  }
  const { sync_descriptions } = tx.app.settings.reviews;
  if (sync_descriptions || edit.updateOriginalChangelist) {
    const { source, change } = headVersion(current);
    const whose = sync_descriptions ? {} : { shelvedBy: signedIn(tx.actor) };
    await describePendingChange(tx, { id: source ?? change, ...whose }, description);
  }
  const hasNewFiles = attachments && !isDeepStrictEqual(attachments, current.attachments ?? []);
  const review = await withDescription(
    tx,
    { ...current, ...(hasNewFiles && { attachments }) },
    description,
  );
  checkRequiredReviewers(tx, 'description', current, review);
  const mentions = await resolveMentions(
    tx,
    current,
    newMentions(current.description, description),
  );
  const mentioned = mentions.map(({ id }) => id);
  return updateReview(tx, current, review, { kind: 'described', mentioned });
}

export function describeReview(ctx: Context, id: number, edit: DescriptionEdit): Promise<Review> {
  return transactOnReview(ctx, id, (tx, current) => describe(tx, current, edit));
}

export async function reassign(tx: Transaction, current: Review, name: string): Promise<Review> {
  authorize(tx.actor, 'review.editAuthor', current, tx.app.settings);
  const [author = current.author] = await resolveUsers(tx, 'author', [name]);
  const [outsider] = author === current.author ? [] : await deniedAmong(tx, current, [author]);
  if (outsider) throw invalidField('author', `${outsider} may not see this review.`);
  const { directory } = tx.actor;
  const review = withRetained(
    withAuthor(withObjectionsKept(current, directory), author),
    directory,
  );
  return updateReview(tx, current, review, { kind: 'authorChanged' });
}

export function changeAuthor(ctx: Context, id: number, name: string): Promise<Review> {
  return transactOnReview(ctx, id, (tx, current) => reassign(tx, current, name));
}

export function setDraft(ctx: Context, id: number, draft: boolean): Promise<Review> {
  return transactOnReview(ctx, id, (tx, current) => {
    authorize(tx.actor, 'review.setDraft', current);
    if (draft && (!current.pending || !current.state.startsWith('needs'))) {
      throw new Conflict('Only a pre-commit review that needs review or revision can be a draft.');
    }
    const review: Review =
      draft === current.draft ? current : { ...current, draft, state: 'needsReview' };
    return updateReview(tx, current, review, { kind: draft ? 'drafted' : 'readied' });
  });
}

/** Whoever is given a turn joins the review. */
export function editTurns(
  ctx: Context,
  id: number,
  { add = [], remove = [] }: TurnEdit,
): Promise<Review> {
  return transactOnReview(ctx, id, async (tx, current) => {
    authorize(tx.actor, 'review.join', current);
    if (current.draft || tabOf(current) === 'closed') {
      throw new Conflict(`It is nobody's turn on a ${current.draft ? 'draft' : 'closed review'}.`);
    }
    const called = await resolveUsers(tx, 'add', add);
    const [outsider] = await deniedAmong(tx, current, called);
    if (outsider) throw invalidField('add', `${outsider} may not see this review.`);
    const released = await resolveUsers(tx, 'remove', remove);
    const joined = withMoreReviewers(
      current,
      called.map((user) => ({ id: user, required: false })),
    );
    const left = current.turns.filter(({ user }) => !released.includes(user));
    const turns = calling(left, called, 'byHand', { by: tx.actor.id, time: now() });
    return updateReview(tx, current, { ...joined, turns }, { kind: 'turnChanged' });
  });
}

export async function refreshProjects(ctx: Context, id: number): Promise<Review> {
  const seen = await loadReview(ctx, id);
  authorize(ctx.actor, 'review.join', seen);
  const projects = await findAffected(ctx, seen, headVersion(seen));
  return transactOnReview(ctx, id, async (tx, current) => {
    // A version that arrived meanwhile has already refreshed the projects.
    if (current.versions.length !== seen.versions.length) return current;
    const review = withProjects(current, projects, tx.actor.directory);
    return updateReview(tx, current, review, { kind: 'projectsRefreshed' });
  });
}
