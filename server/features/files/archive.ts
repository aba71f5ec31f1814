import type { PathQuery } from '../../../models/contracts/files.ts';
import type { ArchiveRecord } from '../../../models/db/schemas/files.ts';
import { baseName } from '../../../models/rules/depot-path.ts';
import type { Context } from '../../core/context.ts';
import { requestArchive } from '../archives/index.ts';
import { locate, nothingAt, presentPlace } from './locate.ts';

/** The archive of a folder at a revision. It may be ready, or under way from now on. */
export async function archiveFolder(ctx: Context, query: PathQuery): Promise<ArchiveRecord> {
  const at = await locate(ctx, query);
  const node = await at.store.browser.nodeAt(at.commit, at.path);
  if (node?.kind !== 'folder') throw nothingAt(at, 'folder');
  const { depot, commit, path, change } = await presentPlace(ctx, at);
  const filename = `${baseName(path) || depot}-${change ?? commit}.zip`;
  return requestArchive(ctx, { depot, commit, path, filename });
}
