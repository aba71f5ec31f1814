// Revision numbers and sizes. They take a walk through the history, so most lists leave them out.
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import type { Revision } from '../../../../models/contracts/repositories/files.ts';
import type { Context } from '../../../core/context.ts';
import { openDepot } from '../depots/index.ts';
import { contentsOf, loadFileDiff } from '../diffs/index.ts';
import { listRevisions } from './history.ts';
import { locate } from './locate.ts';

function sharedFolder(files: readonly FileView[]): string {
  const [first = [], ...others] = files.map(({ path }) => path.split('/').slice(0, -1));
  const end = first.findIndex((name, depth) => others.some((names) => names[depth] !== name));
  return (end === -1 ? first : first.slice(0, end)).join('/');
}

/** A pending file has the revision that it was made from, and a new one the first. */
export async function withRevisions(
  ctx: Context,
  change: Pick<Change, 'depot' | 'status' | 'base' | 'commit'>,
  files: readonly FileView[],
): Promise<FileView[]> {
  const { depot } = await openDepot(ctx, change.depot);
  const head = change.status === 'pending' ? change.base : change.commit;
  const counts =
    head && files.length > 0 ? await depot.browser.revisionCounts(head, sharedFolder(files)) : null;
  return Promise.all(
    files.map(async (file) => {
      const size = file.right && (await depot.contentSize(file.right.id));
      const rev = String(counts?.get(file.path) ?? 1);
      return { ...file, rev, fileSize: size === null ? null : String(size) };
    }),
  );
}

/** The latest revision of a file, with its size and type. */
export async function describeHead(
  ctx: Context,
  path: string,
): Promise<Partial<Revision> & { size: number; type: 'text' | 'binary' }> {
  const at = await locate(ctx, { path });
  const entry = await at.store.fileAt(at.commit, at.path);
  const [latest] = await listRevisions(ctx, { path });
  const { right } = await loadFileDiff(ctx, at.store, contentsOf({ left: null, right: entry }));
  return { ...latest, size: right?.size ?? 0, type: right?.format === 'text' ? 'text' : 'binary' };
}
