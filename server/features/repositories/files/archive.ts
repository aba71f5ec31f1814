import type { PathQuery } from '../../../../models/contracts/repositories/files.ts';
import type { ArchiveRecord } from '../../../../models/db/schemas/repositories.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { Span } from '../../../depot/depot.ts';
import { findArchive, requestArchive } from '../archives/index.ts';
import { openDepot } from '../depots/index.ts';
import { locate, nothingAt, presentPlace } from './locate.ts';

/** The archive of a folder at a revision. It is ready, or starts being built. */
export async function archiveFolder(ctx: Context, query: PathQuery): Promise<ArchiveRecord> {
  const at = await locate(ctx, query);
  const node = await at.store.browser.nodeAt(at.commit, at.path);
  if (node?.kind !== 'folder') throw nothingAt(at, 'folder');
  const { depot, commit, path, change } = await presentPlace(ctx, at);
  const filename = `${baseName(path) || depot}-${change ?? commit}.zip`;
  return requestArchive(ctx, { depot, commit, path, filename });
}

/** The archive of just the files that a change leaves, for a caller who asks until it is ready. */
export async function archiveChanged(
  ctx: Context,
  { base, commit, ...content }: Span & Pick<ArchiveRecord, 'depot' | 'filename'>,
): Promise<{ archive: ArchiveRecord; isNew: boolean }> {
  const { depot } = await openDepot(ctx, content.depot);
  const changed = new Set((await depot.changedFiles(base, commit)).map(({ path }) => path));
  const others = (await depot.browser.paths(commit)).filter((path) => !changed.has(path));
  // A tree has the same id each time that it is written, and is packed as a commit is.
  const tree = await depot.writeTree(commit, new Map(others.map((path) => [path, null])));
  const wanted = { ...content, commit: tree, source: commit, path: '' };

  const earlier = await findArchive(ctx, wanted);
  const archive = await requestArchive(ctx, wanted);
  // The failed build has just been restarted, so this is the only chance to report its error.
  if (earlier?.error) throw new Conflict(earlier.error);
  return { archive, isNew: earlier === null };
}
