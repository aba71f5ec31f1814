import type { Commit, Holder } from '../../depot.ts';
import type { Git } from '../git.ts';

const FORMAT = '--format=%(creatordate:unix) %(refname:lstrip=2)';

function parseHolders(kind: Holder['kind'], listing: string): Holder[] {
  return listing
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [time, name = ''] = line.split(' ');
      return { kind, name, time: Number(time) || 0 };
    });
}

export async function holdersOf(git: Git, commit: string): Promise<Holder[]> {
  const contains = `--contains=${commit}`;
  const branches = await git.text(['for-each-ref', FORMAT, contains, 'refs/heads/']);
  // `git tag` walks the history once for all tags, where `for-each-ref` walks it for each.
  const tags = await git.text(['tag', '--list', FORMAT, contains]);
  return [...parseHolders('branch', branches), ...parseHolders('tag', tags)];
}

export async function commitsMentioning(
  git: Git,
  words: readonly string[],
  { excluding, max }: { excluding: readonly string[]; max: number },
): Promise<Pick<Commit, 'id' | 'message'>[]> {
  const search = [
    '--fixed-strings',
    ...words.map((word) => `--grep=${word}`),
    `--max-count=${max}`,
  ];
  const range = ['--branches', '--tags', ...excluding.map((id) => `^${id}`)];
  const listing = await git.text(['log', '-z', '--format=%H %B', ...search, ...range, '--']);
  return listing
    .split('\0')
    .filter(Boolean)
    .map((record) => {
      const gap = record.indexOf(' ');
      return { id: record.slice(0, gap), message: record.slice(gap + 1).replaceAll('\r\n', '\n') };
    });
}
