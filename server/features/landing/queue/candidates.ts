// The commits that entries would land as, and the refs by which runners fetch them.
import { createHash } from 'node:crypto';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Outcomes, PointerMove } from '../../../../models/db/records.ts';
import type { Candidate, StoredEntry } from '../../../../models/db/schemas/landing.ts';
import { takesMessage } from '../../../../models/rules/reviews/kept-commits.ts';
import type { Context } from '../../../core/context.ts';
import { nextId } from '../../../core/ids.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import type { DepotWriter } from '../../repositories/index.ts';
import { buildCommit, messageFor } from '../../reviews/index.ts';

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    candidateBuilt: { entry: number; candidate: Candidate };
    entriesDropped: { entries: number[] };
  }
}

/** What a candidate is built on: a commit, and the uncommitted reviews whose work that has. */
export interface Base {
  commit: string;
  reviews: Review[];
}

function pointerOf({ review }: StoredEntry, { number }: Candidate): PointerMove['pointer'] {
  return { kind: 'candidate', review, number };
}

function rewordingOf({ request }: StoredEntry, review: Review): string | undefined {
  const message = messageFor(review, request);
  const isSame = message === request.message || !takesMessage(request.landing.strategy ?? 'squash');
  return isSame ? undefined : createHash('sha256').update(message).digest('hex');
}

/** Whether a candidate has the review's latest version and words. New words keep its tree's tests. */
export function isUpToDate(candidate: Candidate, entry: StoredEntry, review: Review): boolean {
  return (
    candidate.version === review.versions.length &&
    candidate.rewording === rewordingOf(entry, review)
  );
}

/** An entry's candidate on a base, which is built unless it has one. `ctx` is its committer's. */
export async function candidateOn(
  ctx: Context,
  writer: DepotWriter,
  { entry, review }: { entry: StoredEntry; review: Review },
  base: Base,
): Promise<Candidate> {
  const built = entry.candidates.find(
    (one) => one.onto === base.commit && isUpToDate(one, entry, review),
  );
  if (built) return built;

  const { depot } = writer;
  const commit = await buildCommit(ctx, depot, review, { ...entry.request, head: base.commit });
  const rewording = rewordingOf(entry, review);
  const candidate: Candidate = {
    number: await nextId(ctx, 'candidate'),
    version: review.versions.length,
    ...(rewording && { rewording }),
    onto: base.commit,
    commit,
    tree: await depot.treeOf(commit),
    reviews: [...base.reviews, review].map(({ id }) => id),
  };
  await writer.apply([
    {
      moves: [{ pointer: pointerOf(entry, candidate), from: null, to: commit }],
      outcomes: [{ kind: 'candidateBuilt', data: { entry: entry.id, candidate } }],
    },
  ]);
  return candidate;
}

/** Deletes entries that have left, with their refs. */
export function dropEntries(writer: DepotWriter, entries: readonly StoredEntry[]): Promise<void> {
  if (entries.length === 0) return Promise.resolve();
  const moves = entries.flatMap((entry) =>
    entry.candidates.map((one) => ({ pointer: pointerOf(entry, one), from: one.commit, to: null })),
  );
  const data = { entries: entries.map(({ id }) => id) };
  return writer.apply([{ moves, outcomes: [{ kind: 'entriesDropped', data }] }]);
}

export function recordCandidateBuilt(
  _ctx: Context,
  { entry, candidate }: Outcomes['candidateBuilt'],
): FinalStep {
  return ({ db }) => db.queueEntries.updateAll({ id: entry }, { $push: { candidates: candidate } });
}

export function recordEntriesDropped(
  _ctx: Context,
  { entries }: Outcomes['entriesDropped'],
): FinalStep {
  return async ({ db }) => {
    await db.queueEntries.delete({ id: { $in: entries } });
  };
}
