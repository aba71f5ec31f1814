import type { Blame, FileAtRev } from '../../../../models/contracts/repositories/code.ts';
import type { ChangeSummary } from '../../../../models/contracts/repositories/files.ts';
import type { Context } from '../../../core/context.ts';
import { visibleChanges } from '../changes/index.ts';
import { annotateWith, type FileAt, lastChangeSummaries } from '../files/index.ts';
import { type OpenCommit, openCommit } from './revisions.ts';

export function fileIn({ store, at }: OpenCommit, path: string): FileAt {
  const { depot, commit } = at;
  return { store, depot, commit, head: commit, branch: at.branch ?? commit, path };
}

/** A commit that is on no branch counts as the first pending change that had it. */
async function changesOf(
  ctx: Context,
  depot: string,
  commits: readonly string[],
): Promise<Map<string, ChangeSummary>> {
  const stamps = await lastChangeSummaries(ctx, { depot }, commits);
  const unnumbered = new Set(commits.filter((commit) => !stamps.has(commit)));
  if (unnumbered.size === 0) return stamps;
  const lineage = { $in: [...unnumbered] };
  const pending = await ctx.db.changes.find({ depot, status: 'pending', lineage });
  for (const pinned of await visibleChanges(
    ctx,
    pending.sort((a, b) => a.id - b.id),
  )) {
    const own = pinned.lineage.filter((commit) => unnumbered.delete(commit));
    if (own.length === 0) continue;
    for (const entry of await lastChangeSummaries(ctx, { depot, pinned }, own))
      stamps.set(...entry);
  }
  return stamps;
}

export async function blame(ctx: Context, name: string, { rev, path }: FileAtRev): Promise<Blame> {
  const file = fileIn(await openCommit(ctx, name, rev), path);
  const { runs, changes } = await annotateWith(ctx, file, (commits) =>
    changesOf(ctx, file.depot, commits),
  );
  const rows = await ctx.db.changes.find({ id: { $in: changes.map(({ change }) => change) } });
  const reviews = new Map((await visibleChanges(ctx, rows)).map(({ id, review }) => [id, review]));
  return {
    runs,
    changes: changes.map((one) => ({ ...one, review: reviews.get(one.change) ?? null })),
  };
}
