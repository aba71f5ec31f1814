import { availableParallelism } from 'node:os';
import type { Match } from '../../../../models/contracts/repositories/code.ts';
import type { Range } from '../../../../models/contracts/repositories/diffs.ts';
import { excerptOf } from '../../../../models/rules/repositories/code/excerpts.ts';
import { extensionOf } from '../../../../models/rules/repositories/code/grammars.ts';
import { invalidField } from '../../../core/errors.ts';
import { decodeText } from '../../../core/text.ts';
import type { Found, Search } from '../../browsing.ts';
import { ByteReader } from '../byte-reader.ts';
import { decodeNames } from '../file-names.ts';
import { type Git, GitError } from '../git.ts';

const LF = 0x0a;
/** Lines of minified files can be megabytes long. */
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
const NICENESS = 10;
const THREADS = Math.max(2, Math.floor(availableParallelism() / 2));

/** Git tells where a pattern matched only by colour, so it is given one that no text holds. */
const [MARK, END_MARK] = ['\x1b[38;2;1;2;3m', '\x1b[m'];
const COLOURS = ['filename=', 'lineNumber=', 'separator=', 'selected=', 'match=#010203'].flatMap(
  (colour) => ['-c', `color.grep.${colour}`],
);

const LACKS_PCRE = /USE_LIBPCRE/;
const TOO_COSTLY = /pcre2_(jit_)?match failed/;
const BAD_PATTERN = /-e option, '.*': (.+)$/s;

/** Some builds of Git have no PCRE. Their extended expressions do most of the same. */
let regexFlag = '--perl-regexp';

/** Git's pathspecs are alternatives, so beside a path the extensions are checked afterwards. */
function pathspecsOf({ paths = [], excluding = [], extensions = [] }: Search): string[] {
  return [
    ...paths.map((path) => `:(top)${path}`),
    ...(paths.length > 0 ? [] : extensions.map((one) => `:(top,icase)*.${one}`)),
    ...excluding.map((path) => `:(top,exclude)${path}`),
  ];
}

async function* outputOf(git: Git, search: Search, format: string[]): AsyncGenerator<Buffer> {
  const { commit, pattern, isRegex, ignoresCase, isWord, signal } = search;
  const syntax = isRegex ? regexFlag : '--fixed-strings';
  const flags = [...(ignoresCase ? ['-i'] : []), ...(isWord ? ['-w'] : []), syntax];
  const args = ['grep', '-z', '-I', `--threads=${THREADS}`, ...format, ...flags, '-e', pattern];
  // Only in such a locale is a letter of several bytes one character, with another case.
  const LC_ALL = isRegex || /\P{ASCII}/u.test(pattern) ? 'C.UTF-8' : 'C';
  const env = { LC_ALL, GIT_LITERAL_PATHSPECS: '0' };
  const options = { env, signal, niceness: NICENESS, mayExitWithOne: true };
  try {
    yield* git.stream([...COLOURS, ...args, commit, '--', ...pathspecsOf(search)], '', options);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const [, flaw] = BAD_PATTERN.exec(error.reason) ?? [];
    if (flaw) throw invalidField('q', `Is not a regular expression: ${flaw}.`);
    if (syntax !== '--perl-regexp' || !LACKS_PCRE.test(error.reason)) throw error;
    regexFlag = '--extended-regexp';
    yield* outputOf(git, search, format);
  }
}

/** Collects what `readOne` makes of Git's output, until that ends or a budget does. */
async function collect<Item extends { path: string }>(
  output: AsyncIterable<Buffer>,
  { commit, max, extensions, signal }: Search,
  readOne: (path: string, reader: ByteReader) => Promise<Item>,
): Promise<Found<Item>> {
  const items: Item[] = [];
  let bytes = 0;
  async function* metered(): AsyncGenerator<Buffer> {
    for await (const chunk of output) {
      bytes += chunk.length;
      if (bytes > MAX_OUTPUT_BYTES) return;
      yield chunk;
    }
  }
  const reader = new ByteReader(metered());
  try {
    for (let name = await reader.bytesUntil(0); name; name = await reader.bytesUntil(0)) {
      const item = await readOne(decodeNames(name.subarray(commit.length + 1)), reader);
      if (bytes > MAX_OUTPUT_BYTES) break;
      if (extensions && !extensions.includes(extensionOf(item.path))) continue;
      if (items.length === max) return { items, stopped: 'count' };
      items.push(item);
    }
    return { items, stopped: bytes > MAX_OUTPUT_BYTES ? 'count' : null };
  } catch (error) {
    const isCostly = error instanceof GitError && TOO_COSTLY.test(error.reason);
    if (isCostly || error === signal.reason) return { items, stopped: 'time' };
    throw error;
  } finally {
    await reader.close();
  }
}

function unmarked(coloured: string): Pick<Match, 'text' | 'ranges'> {
  const [before = '', ...parts] = coloured.split(MARK);
  const ranges: Range[] = [];
  let line = before;
  for (const part of parts) {
    ranges.push({ start: line.length, end: line.length + part.indexOf(END_MARK) });
    line += part.replace(END_MARK, '');
  }
  return excerptOf(line, ranges);
}

interface RawLine {
  path: string;
  line: number;
  bytes: Buffer;
}

/** A file's lines are decoded together, since one alone says little about its code page. */
function decoded(lines: readonly RawLine[]): Match[] {
  const byFile = new Map<string, RawLine[]>();
  for (const line of lines) {
    if (!byFile.get(line.path)?.push(line)) byFile.set(line.path, [line]);
  }
  return [...byFile.values()].flatMap((own) => {
    const joined = Buffer.concat(own.flatMap(({ bytes }) => [bytes, Buffer.of(LF)]));
    const texts = decodeText(joined).split('\n');
    return own.map(({ path, line }, index) => ({ path, line, ...unmarked(texts[index] ?? '') }));
  });
}

export async function grep(git: Git, search: Search): Promise<Found<Match>> {
  const format = ['-n', '--color=always', ...(search.isFirstOnly ? ['--max-count=1'] : [])];
  const output = outputOf(git, search, format);
  const { items, stopped } = await collect(output, search, async (path, reader) => ({
    path,
    line: Number(await reader.textUntil(0)),
    bytes: (await reader.bytesUntil(LF)) ?? Buffer.alloc(0),
  }));
  return { items: decoded(items), stopped };
}

export function grepFiles(git: Git, search: Search): Promise<Found<{ path: string }>> {
  return collect(outputOf(git, search, ['-l']), search, async (path) => ({ path }));
}
