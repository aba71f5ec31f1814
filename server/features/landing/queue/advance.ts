// Moves a branch's queue on as far as it can go. All of its state is stored, so after a crash the
// next run goes on from wherever the last one stopped.

import { unindexed } from '../../../../models/db/unindexed.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import { actorFor } from '../../../access/authenticate.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import { type Context, contextFor } from '../../../core/context.ts';
import { Conflict, messageOf, Outage, Refusal, Unavailable } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { UpstreamMoved } from '../../../depot/upstream.ts';
import type { TaskHandler } from '../../../queue/tasks.ts';
import { headOfBranch, writeDepot } from '../../repositories/index.ts';
import { landCommit, loadReview, rebaseReview, withProjectsOfMerge } from '../../reviews/index.ts';
import { isUpToDate } from './candidates.ts';
import { removeEntry, unmetInQueue } from './removal.ts';
import { entriesOf, entryOf, noteOutage, planAdvance } from './store.ts';
import { type Step, surveyQueue } from './survey.ts';
import { passesAmong, verdictsOn } from './testing.ts';

/** The lease was free since the survey, so everything is checked again. If it fails, nothing lands. */
function land(committer: Context, { entry, candidate }: Step): Promise<void> {
  const { onto: base, commit } = candidate;
  return writeDepot(committer, entry.depot, async (writer) => {
    if ((await headOfBranch(writer, entry.branch)) !== base) return;
    const ctx = await withFreshDirectory(committer);
    const seen = await loadReview(ctx, entry.review);
    const review = await withProjectsOfMerge(ctx, seen, { base, commit });
    const isCurrent =
      isUpToDate(candidate, entry, review) && (await entryOf(ctx, review.id))?.id === entry.id;
    if (!isCurrent || unmetInQueue(ctx, review, false).length > 0) return;

    const passes = passesAmong(await verdictsOn(ctx, review, { commit, entry: entry.id }));
    if (!passes) return;
    const landing = { ...entry.request.landing, passes };
    await landCommit(ctx, writer, review, { base, commit, landing });
  });
}

/** For a runner that can only fetch versions: the candidate's tree has to become one. */
async function update(committer: Context, { entry, candidate }: Step): Promise<void> {
  const { versions } = await loadReview(committer, entry.review);
  if (versions.length !== candidate.version) return;
  const { strategy } = entry.request.landing;
  const updated = await rebaseReview(committer, entry.review, candidate.version, strategy);
  if (updated.versions.length === candidate.version) {
    throw new Conflict(
      'A test of it can only fetch versions, and updating it did not give the tree that would land. Give that test definition {ref} or {commit}.',
    );
  }
}

/** An outage leaves entries where they are, for a later run. */
function isOutage(error: unknown): boolean {
  return error instanceof Unavailable || error instanceof Outage || error instanceof UpstreamMoved;
}

async function take(system: Context, step: Step): Promise<void> {
  const committer = contextFor(system.app, await actorFor(system.app, step.entry.committer));
  try {
    await (step.action === 'land' ? land : update)(committer, step);
  } catch (error) {
    if (isOutage(error) || !(error instanceof Refusal)) throw error;
    await removeEntry(system, step.entry, { error: error.message });
  }
}

async function nextStep(system: Context, place: BranchRef): Promise<Step | null> {
  const entries = await entriesOf(system, place);
  if (entries.length === 0) return null;
  const info = await system.db.depots.findOne({ name: place.depot });
  if (!info?.archived) {
    return writeDepot(system, place.depot, (writer) => surveyQueue(system, writer, place));
  }
  const error = `The depot ${place.depot} is archived, so it is read-only.`;
  for (const entry of entries.filter(({ hasLeft }) => !hasLeft)) {
    await removeEntry(system, entry, { error });
  }
  return null;
}

async function advance(started: Context, place: BranchRef, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const system = await withFreshDirectory(started);
    const step = await nextStep(system, place);
    if (step) await take(system, step);
    await noteOutage(system, place, null);
    if (!step) return;
  }
}

export const advanceQueue: TaskHandler<'queue.advance'> = {
  lane: 'commitQueues',

  run(started, place, stopping): Promise<void> {
    return started.app.mutex.run(`queue ${place.depot} ${place.branch}`, async () => {
      try {
        await advance(started, place, stopping);
      } catch (error) {
        if (stopping.aborted || !isOutage(error)) throw error;
        // The periodic job tries again, so an administrator has nothing to retry.
        await noteOutage(started, place, messageOf(error));
      }
    });
  },
};

/** Goes on after an outage, and notices changes that record no event on a queued review. */
export async function planAdvances(system: Context): Promise<void> {
  const entries = await system.db.queueEntries.find(unindexed({ hasLeft: false }));
  const places = new Map(entries.map((entry) => [`${entry.depot} ${entry.branch}`, entry]));
  for (const place of places.values()) await transact(system, (tx) => planAdvance(tx, place));
}
