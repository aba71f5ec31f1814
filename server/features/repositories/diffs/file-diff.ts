import type {
  CodePage,
  Content,
  FileDiff,
} from '../../../../models/contracts/repositories/diffs.ts';
import { contentId } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { giveWayToWrites } from '../../../core/give-way.ts';
import { hasByteLines, isUnicode } from '../../../core/text.ts';
import type { ChangedFile, Depot } from '../../../depot/depot.ts';
import { codePageAt } from '../../../depot/encodings.ts';
import type { FileContent } from '../../../depot/large-files.ts';
import { HEAVY_BYTES, type RawContent, type RawDiff } from '../../../threads/index.ts';

export interface ContentPair {
  left?: string;
  right?: string;
  encoding?: CodePage;
}

export function contentsOf(file: Pick<ChangedFile, 'left' | 'right' | 'encoding'>): ContentPair {
  return { left: contentId(file.left), right: contentId(file.right), encoding: file.encoding };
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

/** A content, where it stands, and the code page that its reader has chosen. */
interface PlacedContent {
  id: string;
  commit: string;
  path: string;
  encoding?: CodePage;
}

export async function readContent(
  ctx: Context,
  depot: Depot,
  { id, commit, path, encoding: chosen }: PlacedContent,
  maxSize = ctx.app.settings.limits.diff_bytes,
): Promise<Content> {
  const decode = async (encoding?: CodePage): Promise<Content> =>
    ctx.app.threads.run(ctx, 'decodeContent', {
      ...(await readRaw(ctx, depot, id, maxSize)),
      encoding,
    });
  const content = await decode(chosen);
  // Asking for attributes runs Git, and few files are in a code page.
  if (chosen || content.format !== 'text' || isUnicode(content.encoding)) return content;
  const named = await codePageAt(depot, commit, path);
  return named && named !== content.encoding ? decode(named) : content;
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
  async function load(id?: string): Promise<Loaded | null> {
    if (id === undefined) return null;
    const content = await readRaw(ctx, depot, id, ctx.app.settings.limits.diff_bytes);
    return { ...content, encoding: ids.encoding };
  }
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
