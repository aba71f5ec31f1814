import { join } from 'node:path';
import type { ArchiveStatus } from '../../../../models/contracts/repositories/files.ts';
import type { ArchiveRecord } from '../../../../models/db/schemas/repositories.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { hiddenObjects } from '../reachability/index.ts';

/** Holds the archive and its temporary files, so that one removal also cleans up after a crash. */
export function folderOf(ctx: Context, digest: string): string {
  return join(ctx.app.settings.data, 'archives', digest);
}

export function pathOf(ctx: Context, digest: string): string {
  return join(folderOf(ctx, digest), 'archive.zip');
}

export async function loadArchive(ctx: Context, digest: string): Promise<ArchiveRecord> {
  authorize(ctx.actor, 'site.view');
  const archive = await ctx.db.archives.findOne({ digest });
  const missing = new NotFound(`There is no archive ${digest}. It may have expired.`);
  if (!archive) throw missing;
  authorize(ctx.actor, 'depot.read', archive);
  // Whoever knows a commit's id can work out the digest.
  const hidden = await hiddenObjects(ctx, archive.depot, [archive.source ?? archive.commit]);
  if (hidden.size > 0) throw missing;
  return archive;
}

export function presentArchive(archive: ArchiveRecord): ArchiveStatus {
  const { digest, phase, progress, success, error } = archive;
  return { digest, phase, progress, success, error };
}

export function saveStatus(
  ctx: Context,
  digest: string,
  status: Partial<ArchiveStatus>,
): Promise<void> {
  return transact(ctx, async (tx) => {
    const saved = await tx.db.archives.update({ digest }, { $set: status });
    if (saved)
      await tx.record({ type: 'archive.updated', data: { archive: presentArchive(saved) } });
  });
}
