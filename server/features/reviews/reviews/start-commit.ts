import type { TransitionInput } from '../../../../models/contracts/reviews/review-calls.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { CommitRequest } from '../../../../models/db/records.ts';
import { demandsOn } from '../../../../models/rules/automation/branch-demands.ts';
import { strategyOf } from '../../../../models/rules/landing/strategies.ts';
import { withAcceptance } from '../../../../models/rules/reviews/acceptance.ts';
import { defaultMessage, takesMessage } from '../../../../models/rules/reviews/kept-commits.ts';
import { isQueued } from '../../../../models/rules/reviews/reviews.ts';
import { signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Transaction } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { checkFixChoice } from '../../jobs/index.ts';
import { openDepotForWriting } from '../../repositories/index.ts';
import { findReview } from './queries.ts';
import { checkBypass, checkMove } from './standards.ts';
import { saveReview } from './store.ts';

type Choices = Omit<TransitionInput, 'transition'>;

/**
 * The uncommitted reviews beneath a review that are not queued yet, from the bottom up. Null unless
 * the actor sees them all and all are approved, since a commit must not approve them unread.
 */
async function approvedBeneath(tx: Transaction, { parent }: Review): Promise<Review[] | null> {
  if (!parent || parent.status === 'committed') return [];
  const review = parent.status === 'open' ? await findReview(tx, parent.id) : null;
  if (review?.state !== 'approved') return null;
  if (isQueued(review)) return [];
  const lower = await approvedBeneath(tx, review);
  return lower && [...lower, review];
}

/** Marks a review as being committed, which blocks a second commit. */
async function markCommitting(
  tx: Transaction,
  review: Review,
  choices: Choices,
): Promise<CommitRequest> {
  const { text, jobs, fixStatus, cleanup, bypass } = choices;
  const { strategy = strategyOf(review, tx.actor.directory) } = choices;
  const described = defaultMessage(review, strategy);
  const message = text || described;
  if (takesMessage(strategy) && message.trim() === '')
    throw invalidField('text', 'A commit needs a description.');
  const fixes = { jobs, status: fixStatus };
  await checkFixChoice(tx, fixes);
  const { mode, default: usual } = tx.app.settings.reviews.cleanup;
  const landing = { approves: true, fixes, cleanup: mode === 'user' ? (cleanup ?? usual) : usual };

  const committer = signedIn(tx.actor);
  const commitStatus = {
    status: 'Committing',
    committer,
    start: now(),
    ...(bypass && { bypass }),
  } as const;
  const committing = { ...withAcceptance(review, committer), commitStatus, queueFailures: [] };
  await saveReview(tx, review, committing, { kind: 'commitStarted' });
  return {
    review: review.id,
    version: review.versions.length,
    message,
    ...(message.trim() === described.trim() && { followsDescription: true }),
    landing: { ...landing, strategy },
  };
}

/** Starts the commit of a review, after that of the approved reviews beneath it. Returns the task. */
export async function startCommit(
  tx: Transaction,
  review: Review,
  choices: Choices,
): Promise<string> {
  const lower = await approvedBeneath(tx, review);
  for (const one of lower ?? []) checkMove(tx, { ...one, parent: null }, 'approved:commit');
  const top = lower ? { ...review, parent: null } : review;
  // A reason is for this review alone, and means nothing where there is no rule.
  const bypass = demandsOn(tx.actor.directory, review) ? choices.bypass : undefined;
  if (bypass) checkBypass(tx, top);
  else checkMove(tx, top, 'approved:commit');
  await openDepotForWriting(tx, review.depot);

  const beneath: CommitRequest[] = [];
  for (const one of lower ?? []) {
    beneath.push(
      await markCommitting(tx, one, { cleanup: choices.cleanup, strategy: choices.strategy }),
    );
  }
  return enqueue(tx, 'review.commit', {
    ...(await markCommitting(tx, review, { ...choices, bypass })),
    beneath,
  });
}
