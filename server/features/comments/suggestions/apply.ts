import type { SuggestionBatch } from '../../../../models/contracts/comments/suggestions.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Outcome } from '../../../../models/db/records.ts';
import { headVersion, isLanding, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { coAuthorTrailer } from '../../../../models/rules/reviews/trailers.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { Depot } from '../../../depot/depot.ts';
import { identityOf, loadUser } from '../../people/index.ts';
import {
  checkTypedPointers,
  type DepotWrite,
  proposeChange,
  shelve,
  writeDepot,
} from '../../repositories/index.ts';
import { loadReview, planVersion } from '../../reviews/index.ts';
import { type Located, locate } from './locate.ts';
import { rewriteFiles } from './rewrite.ts';

function checkOpen(review: Review): void {
  if (!review.pending) throw new Conflict(`Review ${review.id} is already committed.`);
  if (isLanding(review)) throw new Conflict(`Review ${review.id} is being committed.`);
  if (tabOf(review) === 'closed') {
    throw new Conflict(`Review ${review.id} is ${review.state}. Reopen it first.`);
  }
}

async function messageFor(
  ctx: Context,
  review: Review,
  suggestions: readonly Located[],
): Promise<string> {
  const suggesters = new Set(suggestions.flatMap(({ source }) => source.user ?? []));
  suggesters.delete(review.author);
  const credited = await Promise.all([...suggesters].map((id) => loadUser(ctx, id)));
  const trailers = credited.map(identityOf).map(coAuthorTrailer);
  const what = suggestions.length === 1 ? 'a suggestion' : `${suggestions.length} suggestions`;
  return [`Apply ${what} from review ${review.id}`, '', ...trailers].join('\n');
}

/** One commit on top of the head version, so that the author's clone can fast-forward to it. */
async function commitSuggestions(
  ctx: Context,
  depot: Depot,
  review: Review,
  suggestions: readonly Located[],
): Promise<string> {
  const { commit } = headVersion(review);
  const files = await rewriteFiles(ctx, depot, commit, suggestions);
  await checkTypedPointers(ctx, review.depot, files);
  const author = identityOf(await loadUser(ctx, review.author));
  return depot.writeCommit({
    tree: await depot.writeTree(commit, files),
    parents: [commit],
    author,
    committer: author,
    message: await messageFor(ctx, review, suggestions),
  });
}

interface Gathered {
  suggestions: readonly Located[];
  /** The outcome that marks the suggestions as applied. */
  marks(version: number): Outcome;
}

/** Makes one version of all the suggestions, or of none. Returns its number. */
export async function applyAsVersion(
  ctx: Context,
  id: number,
  gather: (review: Review) => Promise<Gathered>,
): Promise<number> {
  const asked = await loadReview(ctx, id);
  authorize(ctx.actor, 'suggestion.apply', asked);

  return writeDepot(ctx, asked.depot, async (writer) => {
    // Read again, since a push may have arrived before the depot's lease was taken.
    const review = await loadReview(ctx, id);
    checkOpen(review);
    const { suggestions, marks } = await gather(review);

    const tip = await commitSuggestions(ctx, writer.depot, review, suggestions);
    const proposed = await proposeChange(ctx, writer, review.branch, tip);
    const writers = suggestions.flatMap(({ source }) => source.user ?? []);
    const plan = await planVersion(ctx, review, proposed, { writers });
    if (!plan) throw new Conflict('These suggestions change nothing.');
    const { version } = plan;
    const marking: DepotWrite = { moves: [], outcomes: [marks(version)] };
    await writer.apply([shelve(proposed.change), plan, marking], version);
    return version;
  });
}

export function applySuggestions(
  ctx: Context,
  id: number,
  { comments: ids, edits }: SuggestionBatch,
): Promise<number> {
  return applyAsVersion(ctx, id, async (review) => {
    const suggestions = [];
    for (const [index, comment] of ids.entries()) {
      suggestions.push(await locate(ctx, review, comment, edits?.[index]));
    }
    const comments = suggestions.map(({ comment }) => ({ id: comment.id, edits: comment.edits }));
    return {
      suggestions,
      marks: (version) => ({ kind: 'suggestionsApplied', data: { comments, version } }),
    };
  });
}
