import type { Outcomes } from '../../../models/db/records.ts';
import { headVersion, withCommit, withVersion } from '../../../models/rules/reviews.ts';
import { withState } from '../../../models/rules/transitions.ts';
import type { Context, Transaction } from '../../core/context.ts';
import { findSubmitted } from '../changes/index.ts';
import type { Closing } from '../depots/index.ts';
import { loadReview } from './queries.ts';
import { saveReview } from './store.ts';

async function linkChange(tx: Transaction, change: number, review: number): Promise<void> {
  await tx.db.changes.update({ id: change }, { $set: { review } });
}

export function recordReviewAdded(_ctx: Context, { review }: Outcomes['reviewAdded']): Closing {
  return async (tx) => {
    await tx.db.reviews.insert(review);
    await linkChange(tx, headVersion(review).change, review.id);
    await tx.record({ type: 'review.added', data: { review } });
  };
}

export function recordVersionAdded(_ctx: Context, outcome: Outcomes['versionAdded']): Closing {
  return async (tx) => {
    const current = await loadReview(tx, outcome.review);
    const review = withVersion(
      current,
      outcome.version,
      tx.app.settings.reviews.unapprove_modified,
    );
    const description = outcome.description ?? review.description;
    await linkChange(tx, outcome.version.change, review.id);
    await saveReview(tx, current, { ...review, description }, { kind: 'versionAdded' });
  };
}

export function recordReviewCommitted(
  _ctx: Context,
  { review: id, version, approves }: Outcomes['reviewCommitted'],
  depot: string,
): Closing {
  return async (tx) => {
    const change = await findSubmitted(tx, depot, version.commit);
    if (!change) throw new Error(`The commit ${version.commit} has no change number.`);
    const current = await loadReview(tx, id);
    const needsApproval = approves && current.state !== 'approved';
    const approved = needsApproval ? withState(current, 'approved', version.user) : current;

    await linkChange(tx, change.id, id);
    const review = withCommit(approved, { ...version, change: change.id });
    await saveReview(tx, current, review, { kind: 'committed' });
  };
}
