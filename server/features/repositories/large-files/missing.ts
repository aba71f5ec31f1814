import type { Context } from '../../../core/context.ts';
import { Refusal, Unprocessable } from '../../../core/errors.ts';
import type { Depot, PushUpdate } from '../../../depot/depot.ts';
import type { PlacedLargeFile } from '../../../depot/large-files.ts';
import { type OpenDepot, openDepotForWriting, upstreamOf } from '../depots/index.ts';
import { largeFilesHiddenFrom } from '../reachability/index.ts';

const MAX_NAMED = 3;

/** git-lfs needs no object for an empty file. */
async function missingAmong(
  depot: Depot,
  files: readonly PlacedLargeFile[],
  hidden: ReadonlySet<string> = new Set(),
): Promise<PlacedLargeFile[]> {
  const missing: PlacedLargeFile[] = [];
  for (const file of files) {
    const size = hidden.has(file.oid) ? null : await depot.largeFiles.sizeOf(file.oid);
    if (file.size > 0 && size !== file.size) missing.push(file);
  }
  return missing;
}

/** With another server named in `.lfsconfig`, clients neither send objects here nor ask for them. */
async function keepsObjectsElsewhere(name: string, depot: Depot, tip: string): Promise<boolean> {
  const config = await depot.fileAt(tip, '.lfsconfig');
  if (!config || config.kind === 'submodule') return false;
  const text = (await depot.content(config.id)).toString();
  const url = /^\s*(?:lfs)?url\s*=\s*(\S+)/im.exec(text)?.[1];
  return url !== undefined && !url.includes(`/git/${name}.git/`);
}

function describe(missing: readonly PlacedLargeFile[]): string {
  const named = missing.slice(0, MAX_NAMED).map(({ path }) => path.replace(/\p{Cc}/gu, ' '));
  const others = missing.length - named.length;
  return `Git LFS objects are missing for ${named.join(', ')}${others > 0 ? ` and ${others} more` : ''}.`;
}

/** A sentence on those of a commit's large files that the depot lacks, or null if it has them all. */
export async function describeMissing(
  { app }: Context,
  { depot: name, commit }: { depot: string; commit: string },
  files: readonly PlacedLargeFile[],
): Promise<string | null> {
  const depot = app.depots.open(name);
  const missing = await missingAmong(depot, files);
  if (missing.length === 0 || (await keepsObjectsElsewhere(name, depot, commit))) return null;
  return `${describe(missing)} Upload them with "git lfs push --all" from a clone that has them.`;
}

/** The same for a checkout of a depot's default branch. */
export async function checkLargeFiles(ctx: Context, name: string): Promise<string | null> {
  const depot = ctx.app.depots.open(name);
  const commit = (await depot.branches()).get(await depot.defaultBranch());
  if (!commit) return null;
  const { largeFiles } = await depot.browser.measure(commit, '');
  return describeMissing(ctx, { depot: name, commit }, largeFiles);
}

async function judgeTip(
  ctx: Context,
  open: OpenDepot,
  tip: string,
  { excluding, hidden }: { excluding: readonly string[]; hidden: ReadonlySet<string> },
): Promise<Refusal | null> {
  const range = { heads: [tip], excluding };
  const { info, depot } = open;
  const files = await depot.largeFilesIn(range);
  if ((await missingAmong(depot, files, hidden)).length === 0) return null;
  // A pointer to a hidden object would give access to it, whatever server `.lfsconfig` names.
  const isExempt = !files.some(({ oid }) => hidden.has(oid)) && (await depot.isCommit(tip));
  if (isExempt && (await keepsObjectsElsewhere(info.name, depot, tip))) return null;
  try {
    await (await upstreamOf(ctx.app, open.info.name))?.getLargeFiles(range);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  const missing = await missingAmong(depot, files, hidden);
  if (missing.length === 0) return null;
  return new Unprocessable(
    `${describe(missing)} Upload them with "git lfs push --all origin ${tip}", then push again.`,
  );
}

/**
 * A refusal for each update whose new commits point to large files that the depot lacks. A mirror
 * first asks its upstream for them. That can take long, so call this before taking the lease.
 */
export async function refuseMissingLargeFiles(
  ctx: Context,
  name: string,
  updates: readonly PushUpdate[],
): Promise<Map<PushUpdate, Refusal>> {
  const open = await openDepotForWriting(ctx, name);
  const { depot } = open;
  const refusals = new Map<PushUpdate, Refusal>();
  const heads = updates.flatMap(({ to }) => to ?? []);
  const excluding = [...(await depot.branches()).values(), ...(await depot.tags()).values()];
  // Nearly every push is complete, and one walk proves that for all of its updates.
  const files = await depot.largeFilesIn({ heads, excluding });
  const hidden = await largeFilesHiddenFrom(
    ctx,
    open.info.name,
    files.map(({ oid }) => oid),
  );
  if ((await missingAmong(depot, files, hidden)).length === 0) return refusals;

  for (const update of updates) {
    const refusal = update.to && (await judgeTip(ctx, open, update.to, { excluding, hidden }));
    if (refusal) refusals.set(update, refusal);
  }
  return refusals;
}
