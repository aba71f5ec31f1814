// Git accepts a push that builds on any object it has. So a pusher could name a hidden commit as a
// parent, or a hidden file as a delta's base, and then fetch it from a branch of their own.
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { BadRequest } from '../../../core/errors.ts';
import { describeLimit } from '../../../core/parse.ts';
import type { Guard } from '../../reachability.ts';
import { ByteReader } from '../byte-reader.ts';
import { type Git, GitError } from '../git.ts';
import { publishedTips } from '../reachability/published.ts';
import { walkObjects } from '../reachability/walk.ts';
import { lineOf, packet, readSection, section } from './pkt-line.ts';
import { bodyOf, MAX_BUFFERED } from './request-body.ts';

const COMMAND = /^[\da-f]{40,64} ([\da-f]{40,64}) ([^\0]+)(?:\0(.*))?$/s;
const SHALLOW = /^shallow [\da-f]{40,64}$/;

/** A pack starts with `PACK`, its version and the number of its objects, in four bytes each. */
const PACK_HEADER = { bytes: 12, countAt: 8 };

const REPORT_BAND = '\u0001';

const MALFORMED = "This is not a push in Git's protocol.";

const INCOMPLETE =
  'The push is damaged, or needs objects that the depot lacks. Fetch, and push from a full clone.';

interface Preamble {
  bytes: Buffer;
  refs: string[];
  tips: string[];
  capabilities: string[];
}

export interface GuardedPush {
  git: Git;
  repository: string;
  guard: Guard;
  maxBytes: number;
}

async function readLines(reader: ByteReader): Promise<Buffer[]> {
  const lines = await readSection(reader, MAX_BUFFERED);
  if (!lines) throw new BadRequest(MALFORMED);
  return lines;
}

/** All that comes before the pack. */
async function readPreamble(reader: ByteReader): Promise<Preamble> {
  const lines = await readLines(reader);
  const commands = lines
    .map(lineOf)
    .filter((line) => !SHALLOW.test(line))
    .map((line) => {
      const [, tip, ref, capabilities = ''] = COMMAND.exec(line) ?? [];
      if (!tip || !ref) throw new BadRequest(MALFORMED);
      return { tip, ref, capabilities: capabilities.split(' ') };
    });
  const capabilities = commands.flatMap((command) => command.capabilities);
  const options = capabilities.includes('push-options') ? [await readLines(reader)] : [];
  const sections = [lines, ...options].map((all) =>
    section(...all.map((one) => packet(one, '\n'))),
  );
  return {
    bytes: Buffer.concat(sections),
    refs: commands.map(({ ref }) => ref),
    tips: commands.map(({ tip }) => tip).filter((tip) => /[^0]/.test(tip)),
    capabilities,
  };
}

function refusalOf({ refs, capabilities }: Preamble, reason: string): Buffer {
  const verdicts = refs.map((ref) => packet('ng ', Buffer.from(ref, 'latin1'), ` ${reason}\n`));
  const report = [packet('unpack ok\n'), ...verdicts, section()];
  if (!capabilities.includes('side-band-64k')) return Buffer.concat(report);
  return section(...report.map((part) => packet(REPORT_BAND, part)));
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
  const hash = name.split(/\s/)[1]?.length === 64 ? 'sha256' : 'sha1';
  const listing = await git.text(['show-index', `--object-format=${hash}`], {
    input: await readFile(index),
  });
  return [...listing.matchAll(/^(\d+) (\w+)/gm)]
    .sort((one, other) => Number(one[1]) - Number(other[1]))
    .map(([, , id = '']) => id);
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

/** Passes an acceptable push to `receive`. For any other, returns the report that refuses it. */
export async function guardPush(
  push: GuardedPush,
  input: Readable,
  receive: (input: Readable) => Promise<void>,
): Promise<Buffer | null> {
  const reader = new ByteReader(bodyOf(input));
  const preamble = await readPreamble(reader);
  const { bytes, tips } = preamble;
  // If a killed process leaves this folder behind, maintenance finds it by its name.
  const folder = await mkdtemp(join(push.repository, 'objects', 'tmp_push-'));
  try {
    const file = join(folder, 'received');
    const count = await savePack(reader, file, push.maxBytes);
    if (count === null) {
      return refusalOf(preamble, `The limit for one push is ${describeLimit(push.maxBytes)}.`);
    }
    if (tips.length > 0 && !(await isComplete(push, { folder, file, count, tips }))) {
      return refusalOf(preamble, INCOMPLETE);
    }
    async function* again(): AsyncGenerator<Buffer> {
      yield bytes;
      if (tips.length > 0) yield* createReadStream(file);
    }
    await receive(Readable.from(again(), { objectMode: false }));
    return null;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
