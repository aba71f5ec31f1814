import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { ArchiveRecord } from '../../../../models/db/schemas/repositories.ts';
import { authorize } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { StoredFile } from '../../../http/route.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { folderOf, loadArchive, pathOf, presentArchive } from './store.ts';

type ArchiveRequest = Pick<ArchiveRecord, 'depot' | 'commit' | 'source' | 'path' | 'filename'>;

const NOT_STARTED = { phase: null, progress: 0, success: false, error: null };

/** Raise this when the same folder would give a different zip, so that no cached one is served. */
const LAYOUT = 2;

function digestOf({ depot, commit, source, path }: ArchiveRequest): string {
  return createHash('sha256')
    .update(JSON.stringify([LAYOUT, depot, commit, path, ...(source ? [source] : [])]))
    .digest('hex');
}

export function findArchive(ctx: Context, content: ArchiveRequest): Promise<ArchiveRecord | null> {
  authorize(ctx.actor, 'depot.read', content);
  return ctx.db.archives.findOne({ digest: digestOf(content) });
}

/** Everyone who asks for the same folder shares one archive. A failed or lost one starts again. */
export function requestArchive(ctx: Context, content: ArchiveRequest): Promise<ArchiveRecord> {
  authorize(ctx.actor, 'depot.read', content);
  const digest = digestOf(content);

  return transact(ctx, async (tx) => {
    const wanted = now();
    const known = await tx.db.archives.update({ digest }, { $set: { wanted } });
    const isLost = known?.success && !existsSync(pathOf(ctx, digest));
    if (known && known.error === null && !isLost) return known;

    const type = 'archive.build';
    ctx.app.turns.archives.checkBacklog({
      own: await tx.db.tasks.count({ type, askedBy: ctx.actor.id }),
      all: await tx.db.tasks.count({ type }),
    });
    const archive = { ...content, ...NOT_STARTED, digest, wanted };
    await (known ? tx.db.archives.replace({ digest }, archive) : tx.db.archives.insert(archive));
    await enqueue(tx, type, { digest });
    await tx.record({ type: 'archive.updated', data: { archive: presentArchive(archive) } });
    return archive;
  });
}

/** Waits until an archive is made, or has failed. */
export async function awaitArchive(ctx: Context, digest: string): Promise<void> {
  const task = await ctx.db.tasks.findOne({ type: 'archive.build', 'payload.digest': digest });
  if (task) await ctx.app.queue.finish(task.id);
}

export async function archiveFile(ctx: Context, digest: string): Promise<StoredFile> {
  const { success, error, filename } = await loadArchive(ctx, digest);
  if (!success) throw new Conflict(error ?? 'The archive is not ready yet.');
  return new StoredFile(filename, pathOf(ctx, digest), null);
}

/** Removes the finished archives that nobody has asked for lately. */
export async function sweepArchives(ctx: Context): Promise<void> {
  const expired = {
    wanted: { $lt: now() - ctx.app.settings.archives.cache_lifetime },
    $or: [{ success: true }, { error: { $ne: null } }],
  };
  for (const { digest } of await ctx.db.archives.find(expired)) {
    // Delete the file first. A record without a file is rebuilt, but a file without a record would
    // leak.
    await rm(folderOf(ctx, digest), { recursive: true, force: true });
    await ctx.db.archives.delete({ digest, ...expired });
  }
}
