// Search against `git grep`, and definitions against universal-ctags, in real repositories.
// WAGGLE_BENCH_CODE lists them, as `Go=/path/to/gin,Python=/path/to/flask`.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { GrepResult } from '../../../models/contracts/repositories/code.ts';
import { keyOf } from '../../../models/rules/repositories/code/names.ts';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { tagsOf } from '../../../server/syntax/names/tags.ts';
import { scratchFolder } from '../../harness/processes.ts';
import { type Account, startWaggle } from '../../harness/waggle.ts';
import { importDepot, outputOf } from '../code/depots.ts';
import type { Figure } from '../figures.ts';

/** ctags's kinds of functions and types. A `member` is a method only in Python. */
const KINDS =
  /^(func|function|method|methodSpec|generator|getter|setter|class|struct|union|interface|enum|type|typedef|talias|alias|annotation|record)$/;
/** ctags makes up names for what has none. */
const UNNAMED = /^(__anon|anonymous(Function|Class|Object))/i;

const SEARCHES: [query: Record<string, string>, flags: string][] = [
  [{ q: 'TODO' }, '-F'],
  [{ q: 'error(' }, '-F'],
  [{ q: 'license', ignoreCase: '1' }, '-Fi'],
  [{ q: 'size', word: '1' }, '-Fw'],
  [{ q: '\\b[gs]et_?[A-Za-z]+\\(\\w+\\)', regex: '1' }, '-P'],
];

interface Tag {
  name: string;
  path: string;
  line: number;
  kind: string;
}

async function differingSearches(admin: Account, depot: string, folder: string): Promise<number> {
  let count = 0;
  for (const [query, flags] of SEARCHES) {
    const path = `depots/${depot}/grep?max=10000&${new URLSearchParams(query)}`;
    const { matches } = await admin.call<GrepResult>('GET', path);
    const args = ['grep', '-znI', flags, '-e', query.q ?? '', 'HEAD'];
    const expected = (await outputOf('git', args, folder).catch(() => '')).split(/\r?\n/);
    // Of a very long line, Waggle gives a part.
    const isEqual = matches.map(({ path, line, text }, index) => {
      const [place, number, whole = ''] = expected[index]?.split('\0') ?? [];
      const hasText =
        whole.length > 1000 ? whole.includes(text) : whole.replace('\uFEFF', '') === text;
      return hasText && isDeepStrictEqual([place, number], [`HEAD:${path}`, `${line}`]);
    });
    if (isEqual.includes(false) || matches.length !== expected.length - 1) count += 1;
  }
  return count;
}

async function missedDefinitions(language: string, folder: string): Promise<[number, number]> {
  const args = [
    '-R',
    `--languages=${language}`,
    '--output-format=json',
    '--fields=+nK',
    '-f-',
    '--sort=no',
    '.',
  ];
  const listing = await outputOf(process.env.CTAGS_BIN ?? 'ctags', args, folder);
  const tags = listing
    .trim()
    .split('\n')
    .map((line): Tag => JSON.parse(line))
    .filter(({ kind }) => KINDS.test(kind) || (language === 'Python' && kind === 'member'))
    .filter(({ name }) => !UNNAMED.test(name));
  const found = new Set<string>();
  const placeOf = (path: string, { name, line }: Omit<Tag, 'path'>): string =>
    `${path}:${line} ${keyOf(name)}`;
  for (const path of new Set(tags.map((tag) => tag.path))) {
    const parsed = await tagsOf(path, await readFile(join(folder, path), 'utf8'));
    for (const own of 'value' in parsed ? parsed.value.definitions : [])
      found.add(placeOf(path, own));
  }
  return [tags.filter((tag) => !found.has(placeOf(tag.path, tag))).length, tags.length];
}

export async function* suite(): AsyncIterable<Figure> {
  const entries = process.env.WAGGLE_BENCH_CODE?.split(',') ?? [];
  if (entries.length === 0) return;
  const lifetime = new Lifetime();
  try {
    const { admin } = await startWaggle(lifetime);
    for (const [index, entry] of entries.entries()) {
      const [language = '', source = ''] = entry.split('=');
      const folder = await scratchFolder(lifetime);
      await outputOf('git', ['clone', '--quiet', '--shared', source, '.'], folder);
      // One commit with the same files, which imports far sooner than a history.
      await outputOf('git', ['checkout', '--quiet', '--orphan', 'files'], folder);
      await outputOf(
        'git',
        ['-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-qm', 'Files'],
        folder,
      );
      const alone = await scratchFolder(lifetime);
      await outputOf(
        'git',
        ['clone', '-q', '--bare', '--single-branch', '--no-tags', '--no-local', folder, '.'],
        alone,
      );
      await importDepot(admin, `real${index}`, alone);

      const differing = await differingSearches(admin, `real${index}`, folder);
      yield {
        work: `${language}: searches that differ from git grep, of ${SEARCHES.length}`,
        measured: { of: 'Waggle', unit: 'searches', values: [differing] },
        goal: 0,
      };
      const [missed, all] = await missedDefinitions(language, folder);
      yield {
        work: `${language}: ${missed} of ctags's ${all} functions and types are missed`,
        measured: { of: 'Waggle', unit: '%', values: [(100 * missed) / all] },
        goal: 5,
      };
    }
  } finally {
    await lifetime.end();
  }
}
