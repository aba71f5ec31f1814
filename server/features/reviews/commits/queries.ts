import type { CommitList } from '../../../../models/contracts/reviews/commits.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { lastVersionToRead } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import type { Commit, Depot, Span } from '../../../depot/depot.ts';
import { signerOf } from '../../people/index.ts';
import { openDepot } from '../../repositories/index.ts';
import { loadReview, versionNamed } from '../reviews/index.ts';

async function undonePathsOf(depot: Depot, whole: Span, commits: Commit[]): Promise<string[]> {
  if (commits.length < 2) return [];
  const each = commits.map(({ id }) => ({ base: null, commit: id }));
  const [inSum, ...inEach] = await depot.pathsOf([whole, ...each]);
  const shown = new Set(inSum);
  return [...new Set(inEach.flat())].filter((path) => !shown.has(path)).sort();
}

export async function loadCommits(
  ctx: Context,
  id: number,
  number?: number,
): Promise<{ review: Review; depot: Depot; version: Span; commits: Commit[] }> {
  const review = await loadReview(ctx, id);
  const version = versionNamed(review, 'version', number ?? lastVersionToRead(review));
  const { depot } = await openDepot(ctx, review.depot);
  const range = { heads: [version.commit], excluding: version.base ? [version.base] : [] };
  return { review, depot, version, commits: await depot.listCommits(range) };
}

export async function listCommits(ctx: Context, id: number, number?: number): Promise<CommitList> {
  const { depot, version, commits } = await loadCommits(ctx, id, number);
  const listed = commits.map(async ({ id: commit, author, message }) => ({
    commit,
    author: author.name,
    authorEmail: author.email,
    message,
    verifiedAs: await signerOf(ctx, await depot.signatureOf(commit)),
  }));
  return {
    commits: await Promise.all(listed),
    undonePaths: await undonePathsOf(depot, version, commits),
  };
}
