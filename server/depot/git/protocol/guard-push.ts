// Git accepts a push that builds on any object it has. So a pusher could name a hidden commit as a
// parent, or a hidden file as a delta's base, and then fetch it from a branch of their own.
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { describeLimit } from '../../../core/parse.ts';
import type { Guard } from '../../reachability.ts';
import { ByteReader } from '../byte-reader.ts';
import { formatOfId } from '../formats.ts';
import { type Git, GitError } from '../git.ts';
import { readPackIndex } from '../pack-index.ts';
import { publishedTips } from '../reachability/published.ts';
import { walkObjects } from '../reachability/walk.ts';
import type { Preamble } from './preamble.ts';

/** A pack starts with `PACK`, its version and the number of its objects, in four bytes each. */
const PACK_HEADER = { bytes: 12, countAt: 8 };

const INCOMPLETE =
  'The push is damaged, or needs objects that the depot lacks. Fetch, and push from a full clone.';

export interface GuardedPush {
  git: Git;
  repository: string;
  guard: Guard;
  maxBytes: number;
  checkRoom(bytes: number): Promise<void>;
}

/** Saves the rest of the request, and gives how many objects it holds. Null if it is too large. */
async function savePack(reader: ByteReader, file: string, limit: number): Promise<number | null> {
  const header = (await reader.take(PACK_HEADER.bytes)) ?? Buffer.alloc(0);
  let size = header.length;
  async function* upToLimit(): AsyncGenerator<Buffer> {
    yield header;
    // The body is read to its end, since the client reads no reply before it has sent everything.
    for await (const chunk of reader.remainder()) {
      size += chunk.length;
      if (size <= limit) yield chunk;
    }
  }
  await pipeline(upToLimit(), createWriteStream(file));
  if (size > limit) return null;
  return header.length > 0 ? header.readUInt32BE(PACK_HEADER.countAt) : 0;
}

/** The pack's own objects, followed by the bases of its deltas, which Git appends to it. */
async function indexPack(git: Git, folder: string, file: string): Promise<string[]> {
  const name = await git.text(['index-pack', '--stdin', '--fix-thin'], { inputFile: file });
  const index = join(folder, 'pack', `pack-${/^pack\t([\da-f]+)/.exec(name)?.[1]}.idx`);
  const entries = await readPackIndex(git, index, formatOfId(name.split(/\s/)[1] ?? ''));
  return entries.map(({ id }) => id);
}

/** Whether the pusher may see each object that the push needs and does not itself hold. */
async function isComplete(
  { git, repository, guard }: GuardedPush,
  { folder, file, count, tips }: { folder: string; file: string; count: number; tips: string[] },
): Promise<boolean> {
  await mkdir(join(folder, 'info'));
  await writeFile(join(folder, 'info', 'alternates'), `${resolve(repository, 'objects')}\n`);
  const apart = git.inRepository(repository).withObjectsIn(folder);
  const needed: string[] = [];
  try {
    const packed = count > 0 ? await indexPack(apart, folder, file) : [];
    const own = new Set(packed.slice(0, count));
    const range = { heads: [...tips, ...own], excluding: await publishedTips(apart) };
    for await (const batch of walkObjects(apart, range)) {
      needed.push(...batch.filter((id) => !own.has(id)));
    }
    for (const base of packed.slice(count)) needed.push(base);
  } catch (error) {
    // Git's own message would reveal whether an object is hidden or missing.
    if (error instanceof GitError && !/No space left|quota exceeded/.test(error.reason))
      return false;
    throw error;
  }
  return (await guard.unseen(needed)).size === 0;
}

/** Passes the pack of an acceptable push to `receive`. For any other, returns why it is refused. */
export async function guardPush(
  push: GuardedPush,
  { tips }: Preamble,
  pack: AsyncIterable<Buffer>,
  receive: (pack: AsyncIterable<Buffer>) => Promise<void>,
): Promise<string | null> {
  // If a killed process leaves this folder behind, pruning finds it by its name.
  const folder = await mkdtemp(join(push.repository, 'objects', 'tmp_push-'));
  try {
    const file = join(folder, 'received');
    const count = await savePack(new ByteReader(pack), file, push.maxBytes);
    if (count === null) return `The limit for one push is ${describeLimit(push.maxBytes)}.`;
    if (tips.length > 0) {
      // The check makes one more copy of the pack, and Git another.
      await push.checkRoom(2 * (await stat(file)).size);
      if (!(await isComplete(push, { folder, file, count, tips }))) return INCOMPLETE;
    }
    async function* again(): AsyncGenerator<Buffer> {
      if (tips.length > 0) yield* createReadStream(file);
    }
    await receive(again());
    return null;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
