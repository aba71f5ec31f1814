import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ArchiveRecord } from '../../../../models/db/schemas/repositories.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, TooLarge, Unavailable } from '../../../core/errors.ts';
import type { TaskHandler } from '../../../queue/tasks.ts';
import { describeMissing } from '../large-files/index.ts';
import { folderOf, pathOf, saveStatus } from './store.ts';

const REPORT_EVERY_MS = 250;

/** Counts the files, and refuses too many bytes or a missing object before any is packed. */
async function sync(ctx: Context, { depot, commit, path }: ArchiveRecord): Promise<number> {
  const { browser } = ctx.app.depots.open(depot);
  const { files, bytes, largeFiles } = await browser.measure(commit, path);
  const missing = await describeMissing(ctx, { depot, commit }, largeFiles);
  if (missing) throw new Conflict(missing);
  const limit = ctx.app.settings.archives.max_input_size;
  if (bytes <= limit) return files;
  throw new TooLarge(
    `The folder holds ${bytes} bytes, over the limit of ${limit} (archives.max_input_size).`,
  );
}

async function compress(
  ctx: Context,
  { digest, depot, commit, path }: ArchiveRecord,
  files: number,
  signal: AbortSignal,
): Promise<void> {
  let begun = 0;
  let reported = Date.now();
  let saving = Promise.resolve();
  function onFile(): void {
    const progress = Math.min(99, Math.floor((100 * begun++) / files));
    if (Date.now() - reported < REPORT_EVERY_MS) return;
    reported = Date.now();
    saving = saving
      .then(() => saveStatus(ctx, digest, { progress }))
      .catch((error: unknown) => ctx.app.log.warn({ err: error }, 'Progress was not saved'));
  }

  await mkdir(folderOf(ctx, digest), { recursive: true });
  const partial = join(folderOf(ctx, digest), randomUUID());
  try {
    const output = createWriteStream(partial, { flush: true });
    const { browser } = ctx.app.depots.open(depot);
    await browser.writeZip({ commit, path, root: depot, signal, onFile }, output);
    await rename(partial, pathOf(ctx, digest));
  } finally {
    await rm(partial, { force: true });
    // A pending progress report must not overwrite the final state.
    await saving;
  }
}

/** Access was checked when the archive was asked for, and is again for whoever fetches it. */
export const buildArchive: TaskHandler<'archive.build'> = {
  turns: {
    kind: 'archives',
    claim: async ({ db }, { digest }) => ({
      destination: (await db.archives.findOne({ digest }))?.depot,
    }),
  },

  async run(ctx, { digest }, stopping): Promise<void> {
    const archive = await ctx.db.archives.findOne({ digest });
    if (!archive || archive.success) return;
    const seconds = ctx.app.settings.archives.archive_timeout;
    const timeout = AbortSignal.timeout(seconds * 1000);

    await saveStatus(ctx, digest, { phase: 'sync', progress: 0 });
    const files = await sync(ctx, archive);
    await saveStatus(ctx, digest, { phase: 'compress', progress: 0 });
    try {
      await ctx.app.disks.whileRoomLasts(
        'archives',
        AbortSignal.any([stopping, timeout]),
        (signal) => compress(ctx, archive, files, signal),
      );
    } catch (error) {
      if (!timeout.aborted) throw error;
      throw new Unavailable(`It took over the limit of ${seconds} s (archives.archive_timeout).`);
    }
    await saveStatus(ctx, digest, { progress: 100, success: true });
  },

  giveUp: (ctx, { digest }, reason) => saveStatus(ctx, digest, { error: reason }),
};
