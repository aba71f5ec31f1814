// One pass over a branch's queue, under the depot's lease. Each entry is built on those ahead of it
// that are expected to land, and tested. Only the first entry can land or be blamed.

import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Candidate, StoredEntry } from '../../../../models/db/schemas/landing.ts';
import { stateAfter } from '../../../../models/rules/landing/verdicts.ts';
import { holdsIn, isHeldBy } from '../../../../models/rules/people/privacy.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import { actorFor } from '../../../access/authenticate.ts';
import { type Context, contextFor } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { DepotWriter } from '../../repositories/index.ts';
import { type CommitFailure, loadReview } from '../../reviews/index.ts';
import { type Base, candidateOn, dropEntries } from './candidates.ts';
import { describeFailure, obstacleFor, removeEntry, unmetInQueue } from './removal.ts';
import { entriesOf, type Progress, saveProgress } from './store.ts';
import { testCandidate } from './testing.ts';

/** What the first entry needs done with its committer's rights, in a write of its own. */
export interface Step {
  action: 'land' | 'update';
  entry: StoredEntry;
  candidate: Candidate;
}

interface Queued {
  entry: StoredEntry;
  review: Review;
  /** The committer's. */
  ctx: Context;
}

interface Assessment {
  progress: Partial<Progress>;
  /** Unless it conflicts. */
  candidate?: Candidate;
  /** Why it is to blame, if nothing is ahead of it. */
  failure?: CommitFailure;
  action?: Step['action'];
}

const WAITING: Partial<Progress> = { state: 'waiting', commit: null, runs: [] };

/** A runner that may fetch one review may not be allowed to fetch a more private one. */
function mayBuildOn(review: Review, { reviews: ahead }: Base): boolean {
  return ahead.every((other) =>
    holdsIn(other.projects).every(({ id }) => isHeldBy(review.projects, id)),
  );
}

async function assess(writer: DepotWriter, queued: Queued, base: Base): Promise<Assessment> {
  const { ctx, entry, review } = queued;
  let candidate: Candidate;
  try {
    candidate = await candidateOn(ctx, writer, queued, base);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    return { progress: { ...WAITING, state: 'conflicting' }, failure: { error: error.message } };
  }

  const verdicts = await testCandidate(ctx, entry, review, candidate);
  const state = stateAfter(verdicts);
  const runs = verdicts.flatMap(({ run }) => run ?? []);
  const assessment = { candidate, progress: { state, commit: candidate.commit, runs } };

  const failed = verdicts.find(({ status }) => status === 'fail');
  if (failed) {
    const queueFailures = verdicts.flatMap(({ status, run }) => (status === 'fail' && run) || []);
    return { ...assessment, failure: { ...describeFailure(ctx, review, failed), queueFailures } };
  }
  if (verdicts.some(({ status }) => status === 'due')) return { ...assessment, action: 'update' };
  const isReady = state === 'passed' && unmetInQueue(ctx, review, false).length === 0;
  return isReady ? { ...assessment, action: 'land' } : assessment;
}

class Survey {
  readonly #system: Context;
  readonly #writer: DepotWriter;
  #base: Base;
  /** The reviews ahead that stay in the queue, whether or not the base has them. */
  readonly #ahead: number[] = [];
  /** Set once an entry has to wait, which all behind it then do too. */
  #isHeldUp = false;

  constructor(system: Context, writer: DepotWriter, head: string) {
    this.#system = system;
    this.#writer = writer;
    this.#base = { commit: head, reviews: [] };
  }

  async visit(queued: Queued): Promise<Step | null> {
    const { ctx, entry, review } = queued;
    const parent = review.parent?.status === 'open' ? review.parent.id : null;
    const obstacle = obstacleFor(ctx, review, parent !== null && this.#ahead.includes(parent));
    if (obstacle) return this.#remove(entry, obstacle);

    const { reviews } = this.#base;
    const isWindowFull = reviews.length >= ctx.app.settings.reviews.queue_window;
    this.#isHeldUp ||= isWindowFull || !mayBuildOn(review, this.#base);
    const lacksParent = parent !== null && !reviews.some(({ id }) => id === parent);
    if (this.#isHeldUp || lacksParent) return this.#keep(entry, WAITING);

    const { progress, candidate, failure, action } = await assess(this.#writer, queued, this.#base);
    const isFirst = this.#ahead.length === 0;
    if (isFirst && failure) return this.#remove(entry, failure);
    if (candidate && !failure) {
      this.#base = { commit: candidate.commit, reviews: [...reviews, review] };
    }
    await this.#keep(entry, progress);
    return isFirst && action && candidate ? { action, entry, candidate } : null;
  }

  async #keep(entry: StoredEntry, progress: Partial<Progress>): Promise<null> {
    this.#ahead.push(entry.review);
    await saveProgress(this.#system, entry, progress);
    return null;
  }

  async #remove(entry: StoredEntry, reason: CommitFailure): Promise<null> {
    await removeEntry(this.#system, entry, reason);
    return null;
  }
}

/** Stops at a first entry that can land or needs an update, and returns that step. */
export async function surveyQueue(
  system: Context,
  writer: DepotWriter,
  place: BranchRef,
): Promise<Step | null> {
  const all = await entriesOf(system, place);
  const entries = all.filter(({ hasLeft }) => !hasLeft);
  const head = (await writer.depot.branches()).get(place.branch);

  if (head) {
    const survey = new Survey(system, writer, head);
    for (const entry of entries) {
      const ctx = contextFor(system.app, await actorFor(system.app, entry.committer));
      const step = await survey.visit({
        ctx,
        entry,
        review: await loadReview(system, entry.review),
      });
      if (step) return step;
    }
  } else {
    const error = `The branch ${place.branch} was deleted.`;
    for (const entry of entries) await removeEntry(system, entry, { error });
  }
  await dropEntries(
    writer,
    all.filter(({ hasLeft }) => hasLeft),
  );
  return null;
}
