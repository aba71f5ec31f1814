import type { FileEntry } from '../../../../models/contracts/repositories/diffs.ts';
import type {
  BrowsePage,
  BrowseQuery,
  FilePage,
  PathQuery,
  Place,
} from '../../../../models/contracts/repositories/files.ts';
import { contentId } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { isMarkdown } from '../../../../models/rules/repositories/media.ts';
import type { Context } from '../../../core/context.ts';
import { readContent } from '../diffs/index.ts';
import { largestText } from './contents.ts';
import { branchEntries, depotEntries, folderEntries } from './listings.ts';
import { enterDepot, type Location, locate, locateIn, nothingAt, presentPlace } from './locate.ts';

const README = /^readme(\.(md|markdown|mdown|mkd|txt|rst))?$/i;

/** What a file was before it was deleted. Null if there never was one. */
async function lastEntry({ store, commit, path }: Location): Promise<FileEntry | null> {
  const revision = (await store.browser.revisions(commit, path)).at(-2);
  const node = revision && (await store.browser.nodeAt(revision.commit, path));
  return node && node.kind !== 'folder' ? node : null;
}

async function filePage(
  ctx: Context,
  at: Location,
  entry: FileEntry,
  { large, encoding }: BrowseQuery,
): Promise<Omit<FilePage, 'deleted'>> {
  const id = contentId(entry);
  const limit = large ? largestText(ctx) : ctx.app.settings.files.max_size;
  const content = id ? await readContent(ctx, at.store, { ...at, id, encoding }, limit) : null;
  return { kind: 'file', place: await presentPlace(ctx, at), entry, content };
}

async function pageAt(ctx: Context, at: Location, query: BrowseQuery): Promise<BrowsePage> {
  const { browser } = at.store;
  const node = await browser.nodeAt(at.commit, at.path);
  const deleted = node === null;
  const entry = node ?? (await lastEntry(at));
  if (entry && entry.kind !== 'folder') {
    return { ...(await filePage(ctx, at, entry, query)), deleted };
  }

  const present = node ? await browser.entries(node.id) : [];
  const [entries, place] = await Promise.all([
    folderEntries(ctx, at, present, deleted || Boolean(query.showDeleted)),
    presentPlace(ctx, at),
  ]);
  if (deleted && entries.length === 0) throw nothingAt(at);
  return { kind: 'folder', place, deleted, entries };
}

/** What is at a depot path: the depots, the branches of one, a folder or a file. */
export async function browse(ctx: Context, query: BrowseQuery): Promise<BrowsePage> {
  const within = await enterDepot(ctx, query.path);
  if (!within) return { kind: 'depots', entries: await depotEntries(ctx) };

  const prefix = `${within.names.join('/')}/`;
  const leadsToBranches = [...within.branches.keys()].some((name) => name.startsWith(prefix));
  if (within.names.length === 0 || leadsToBranches) {
    return { kind: 'branches', entries: await branchEntries(ctx, within) };
  }
  return pageAt(ctx, await locateIn(ctx, within, query.v), query);
}

export async function findReadme(
  ctx: Context,
  query: PathQuery,
): Promise<{ place: Place; text: string } | null> {
  const at = await locate(ctx, query);
  const node = await at.store.browser.nodeAt(at.commit, at.path);
  const entries = node?.kind === 'folder' ? await at.store.browser.entries(node.id) : [];
  const readmes = entries.filter(
    ({ name, kind }) => README.test(name) && (kind === 'file' || kind === 'executable'),
  );
  const readme = readmes.find(({ name }) => isMarkdown(name)) ?? readmes[0];
  if (!readme) return null;

  const path = at.path ? `${at.path}/${readme.name}` : readme.name;
  const placed = { id: readme.id, commit: at.commit, path };
  const content = await readContent(ctx, at.store, placed, ctx.app.settings.files.max_size);
  if (content.format !== 'text') return null;
  return { place: await presentPlace(ctx, { ...at, path }), text: content.text };
}

export async function listPaths(ctx: Context, query: PathQuery): Promise<string[]> {
  const { store, commit } = await locate(ctx, query);
  return [...(await store.browser.paths(commit))];
}
