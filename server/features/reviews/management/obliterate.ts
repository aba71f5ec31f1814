import type { DomainEvent } from '../../../../models/contracts/events.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Pointer, PointerMove } from '../../../../models/db/records.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { isCommitting } from '../../../../models/rules/reviews/reviews.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { discardAttachments, discardHeld, sweepAttachments } from '../../comments/index.ts';
import { eraseEditsOf } from '../../editing/index.ts';
import { writeDepot } from '../../repositories/index.ts';
import { loadReview } from '../reviews/index.ts';

/** Erases a review and its own shelves. Commits stay, and so do changes shelved by themselves. */
export async function obliterateReview(ctx: Context, id: number): Promise<Review> {
  const { depot, author } = await loadReview(ctx, id);
  authorize(ctx.actor, 'review.obliterate', { depot, author }, ctx.app.settings);

  const erased = await writeDepot(ctx, depot, async (writer) => {
    const review = await loadReview(ctx, id);
    if (isCommitting(review)) throw new Conflict(`Review ${id} is being committed.`);
    const own = review.versions.filter(
      ({ pending, change, source }) => pending && change !== source,
    );
    const erase = (pointer: Pointer, from: string): PointerMove => ({ pointer, from, to: null });
    const moves = [
      ...review.versions.map(({ commit }, index) =>
        erase({ kind: 'version', review: id, version: index + 1 }, commit),
      ),
      ...own.map(({ change, commit }) => erase({ kind: 'shelf', change }, commit)),
    ];
    const data = { review: id, shelves: own.map(({ change }) => change) };
    await writer.apply([{ moves, outcomes: [{ kind: 'reviewRemoved', data }] }]);
    return review;
  });
  await sweepAttachments(ctx);
  return erased;
}

/**
 * Events and the replies kept for retries hold whole entities, by themselves or one level down.
 * This matches each that is the review, or names it or one of its topics.
 */
function copiesUnder(root: string, id: number, topic: object): object[] {
  const entities = ['activity', 'comment', 'draft', 'edit', 'mark', 'review', 'run'];
  const places = [root, ...entities.map((name) => `${root}.${name}`), `${root}.current.pairing`];
  return [
    { [`${root}.id`]: id, [`${root}.versions`]: { $exists: true } },
    { [`${root}.review.id`]: id },
    ...places.flatMap((place) => [{ [`${place}.topic`]: topic }, { [`${place}.review`]: id }]),
  ];
}

/** What was said on an erased review or its shelves goes with it, from the passing copies too. */
export async function eraseTraces(tx: Transaction, event: DomainEvent): Promise<void> {
  if (event.type !== 'review.removed') return;
  const { id, shelves } = event.data;
  const topic = {
    $in: [`reviews/${id}` as const, ...shelves.map((one) => `changes/${one}` as const)],
  };
  const withFiles = { topic, 'attachments.0': { $exists: true } };
  for (const comment of await tx.db.comments.distinct('id', withFiles)) {
    await discardAttachments(tx, comment);
  }
  const drafts = await tx.db.drafts.find({ topic });
  await discardHeld(
    tx,
    drafts.flatMap(({ attachments }) => attachments),
  );
  const published = { $in: await tx.db.comments.distinct('id', { topic }) };
  await eraseEditsOf(tx, id);
  await tx.db.comments.delete({ topic });
  await tx.db.drafts.delete({ topic });
  await tx.db.readMarks.delete({ review: id });
  await tx.db.failedTasks.delete(unindexed({ review: id }));
  await tx.db.inbox.delete(unindexed({ 'item.change': { $in: shelves } }));
  await tx.db.activity.delete({ topic });
  await tx.db.activity.updateAll(
    { streams: `review-${id}`, 'details.review': id },
    { $unset: { 'details.review': '' } },
  );
  const replies = [...copiesUnder('result', id, topic), { 'result.published': published }];
  await tx.db.requests.delete(unindexed({ $or: replies }));
  await tx.db.events.delete(unindexed({ $or: copiesUnder('data', id, topic) }));
}
