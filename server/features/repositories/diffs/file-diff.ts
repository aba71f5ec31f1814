import type {
  Content,
  FileDiff,
  FileEntry,
} from '../../../../models/contracts/repositories/diffs.ts';
import { contentId } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { giveWayToWrites } from '../../../core/give-way.ts';
import { hasByteLines } from '../../../core/text.ts';
import type { Depot } from '../../../depot/depot.ts';
import type { FileContent } from '../../../depot/large-files.ts';
import { HEAVY_BYTES, type RawContent, type RawDiff } from '../../../threads/index.ts';

export interface ContentPair {
  left?: string;
  right?: string;
}

export function contentsOf(file: { left: FileEntry | null; right: FileEntry | null }): ContentPair {
  return { left: contentId(file.left), right: contentId(file.right) };
}

export function missingContent(id: string): NotFound {
  return new NotFound(`There is no content ${id}.`);
}

export async function openContent(depot: Depot, id: string): Promise<FileContent> {
  const file = await depot.fileContent(id);
  if (!file) throw missingContent(id);
  return file;
}

/** A large content is streamed, so that it blocks neither the depot's other reads nor this thread. */
async function readBytes({ app }: Context, { size, read, stream }: FileContent): Promise<Buffer> {
  if (size <= HEAVY_BYTES) return read();
  const bytes = Buffer.allocUnsafeSlow(size);
  let filled = 0;
  for await (const chunk of stream() as AsyncIterable<Buffer>) {
    filled += chunk.copy(bytes, filled);
    await giveWayToWrites(app);
  }
  if (filled !== size) throw new Error(`A content of ${size} bytes ended after ${filled}.`);
  return bytes;
}

type Loaded = RawContent & { bytes: Buffer | null };

export async function readRaw(
  ctx: Context,
  depot: Depot,
  id: string,
  maxSize: number,
): Promise<Loaded> {
  const file = await openContent(depot, id);
  const { size, isLarge } = file;
  return { size, isLarge, bytes: size > maxSize ? null : await readBytes(ctx, file) };
}

export async function readContent(
  ctx: Context,
  depot: Depot,
  id: string,
  maxSize: number,
): Promise<Content> {
  return ctx.app.threads.run(ctx, 'decodeContent', await readRaw(ctx, depot, id, maxSize));
}

/** Of a large file, Git sees only the pointer. */
function gitCanCompare(content: Loaded | null): boolean {
  return Boolean(content?.bytes && !content.isLarge && hasByteLines(content.bytes));
}

/** What a thread needs to make a diff. */
export async function loadRawDiff(
  ctx: Context,
  depot: Depot,
  ids: ContentPair,
  ignoreWhitespace = false,
): Promise<RawDiff> {
  const load = async (id?: string): Promise<Loaded | null> =>
    id === undefined ? null : readRaw(ctx, depot, id, ctx.app.settings.limits.diff_bytes);
  const sides = { left: await load(ids.left), right: await load(ids.right), ignoreWhitespace };
  if (ids.left === ids.right) return { ...sides, edits: [] };
  if (!ids.left || !ids.right || !gitCanCompare(sides.left) || !gitCanCompare(sides.right)) {
    return { ...sides, edits: null };
  }
  return { ...sides, edits: await depot.lineEdits(ids.left, ids.right, ignoreWhitespace) };
}

/** Both contents, each decoded by itself, and the edits between them. */
export async function loadFileDiff(
  ctx: Context,
  depot: Depot,
  ids: ContentPair,
  ignoreWhitespace = false,
): Promise<FileDiff> {
  const raw = await loadRawDiff(ctx, depot, ids, ignoreWhitespace);
  return ctx.app.threads.run(ctx, 'decodeDiff', raw);
}
