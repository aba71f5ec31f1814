import type { Entry } from '../../../../models/contracts/repositories/files.ts';
import type { Context } from '../../../core/context.ts';
import type { FolderEntry } from '../../../depot/browsing.ts';
import { listDepots } from '../depots/index.ts';
import { lastChangeSummaries } from './last-changes.ts';
import type { InDepot, Location } from './locate.ts';

const byName = new Intl.Collator('en', { numeric: true });

function foldersFirst(a: Entry, b: Entry): number {
  return (
    Number(b.kind === 'folder') - Number(a.kind === 'folder') || byName.compare(a.name, b.name)
  );
}

export async function depotEntries(ctx: Context): Promise<Entry[]> {
  const depots = (await listDepots(ctx)).filter(({ status }) => status === 'ready');
  return Promise.all(
    depots.map(async ({ name }): Promise<Entry> => {
      const last = await ctx.db.changes.findOne(
        { depot: name, status: 'submitted' },
        { sort: { id: -1 } },
      );
      const stamps = await lastChangeSummaries(ctx, { depot: name }, last ? [last.commit] : []);
      const [modified = null] = stamps.values();
      return { name, kind: 'depot', size: null, deleted: false, modified };
    }),
  );
}

/**
 * The branches whose names begin with the path, each named by the rest. The default branch is
 * first.
 */
export async function branchEntries(ctx: Context, within: InDepot): Promise<Entry[]> {
  const { info, branches, names } = within;
  const prefix = names.map((name) => `${name}/`).join('');
  const rank = (name: string): number => Number(name !== info.defaultBranch);
  const heads = [...branches]
    .filter(([name]) => name.startsWith(prefix))
    .sort(([a], [b]) => rank(a) - rank(b) || byName.compare(a, b));
  const stamps = await lastChangeSummaries(ctx, { depot: info.name }, new Map(heads).values());
  return heads.map(([name, commit]) => ({
    name: name.slice(prefix.length),
    kind: 'branch',
    size: null,
    deleted: false,
    modified: stamps.get(commit) ?? null,
  }));
}

export async function folderEntries(
  ctx: Context,
  at: Location,
  present: readonly FolderEntry[],
  withDeleted: boolean,
): Promise<Entry[]> {
  const lastChanges = await at.store.browser.lastChanges(at.commit, at.path, withDeleted);
  const byKey = new Map(present.map((one) => [one.name + (one.kind === 'folder' ? '/' : ''), one]));
  const keys = [...new Set([...byKey.keys(), ...(withDeleted ? lastChanges.keys() : [])])];
  const commits = keys.flatMap((key) => lastChanges.get(key) ?? []);
  const stamps = await lastChangeSummaries(ctx, at, commits);

  const entries = keys.map((key): Entry => {
    const entry = byKey.get(key);
    return {
      name: key.replace(/\/$/, ''),
      kind: entry?.kind ?? (key.endsWith('/') ? 'folder' : 'file'),
      size: entry?.size ?? null,
      deleted: !entry,
      modified: stamps.get(lastChanges.get(key) ?? '') ?? null,
    };
  });
  return entries.sort(foldersFirst);
}
