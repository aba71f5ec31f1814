import type { Readable } from 'node:stream';
import { lastVersionToRead } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import type { Depot, Span } from '../../../depot/depot.ts';
import { Download } from '../../../http/route.ts';
import { loadChange, openDepot } from '../../repositories/index.ts';
import { loadReview, squashMessage } from '../reviews/index.ts';

export const FORMATS = ['diff', 'patch'] as const;
type Format = (typeof FORMATS)[number];

const AS_TEXT = { type: 'text/plain; charset=utf-8', inline: true };

/** A change, or a version of a review. */
interface Work extends Span {
  depot: string;
  description: string;
  pending: boolean;
}

/** A mail cannot hold a merge, so work that has one becomes a single patch of its whole diff. */
async function patchesOf(depot: Depot, work: Work): Promise<Readable> {
  const { base, commit, description, pending } = work;
  const commits = await depot.listCommits({ heads: [commit], excluding: base ? [base] : [] });
  const isStraight = commits.every(
    ({ parents }, index) => parents.join() === (commits[index - 1]?.id ?? base ?? ''),
  );
  const credited = commits.at(pending ? 0 : -1);
  if (isStraight || !credited) return depot.streamPatches(work);

  const { signature } = credited;
  const squashed = await depot.writeCommit({
    tree: await depot.treeOf(commit),
    parents: base ? [base] : [],
    author: signature,
    committer: signature,
    message: pending ? squashMessage(description, commits, [signature.email]) : credited.message,
  });
  return depot.streamPatches({ base, commit: squashed });
}

async function download(ctx: Context, work: Work, name: string, format: Format): Promise<Download> {
  const { depot } = await openDepot(ctx, work.depot);
  const content = format === 'diff' ? depot.streamDiff(work) : await patchesOf(depot, work);
  return new Download(`${name}.${format}`, null, content, AS_TEXT);
}

/** Without a `version`, it takes the one that the review's page opens on. */
export async function downloadReview(
  ctx: Context,
  { id, version }: { id: number; version?: number },
  format: Format,
): Promise<Download> {
  const review = await loadReview(ctx, id);
  const number = version ?? lastVersionToRead(review);
  const found = review.versions[number - 1];
  if (!found) throw new NotFound(`The last version of review ${id} is ${review.versions.length}.`);
  const work = { ...found, depot: review.depot, description: review.description };
  return download(ctx, work, `review-${id}-v${number}`, format);
}

export async function downloadChange(ctx: Context, id: number, format: Format): Promise<Download> {
  const change = await loadChange(ctx, id);
  return download(ctx, { ...change, pending: change.status === 'pending' }, `change-${id}`, format);
}
