import type { Commit, CommitRange } from '../depot.ts';
import { ByteReader } from './byte-reader.ts';
import type { Git } from './git.ts';

// The capitals in %aN and %aE apply `.mailmap`. Only the last field can hold a newline.
const LOG_FORMAT = '--format=%H%n%P%n%aN%n%aE%n%ct%n%S%n%B';

function revisions({ heads, excluding }: CommitRange): string {
  return [...heads, ...excluding.map((id) => `^${id}`)].map((line) => `${line}\n`).join('');
}

function parseCommit(record: string): Commit {
  const [id = '', parents = '', name = '', email = '', time, reachedFrom = '', ...message] =
    record.split('\n');
  return {
    id,
    parents: parents.split(' ').filter(Boolean),
    author: { name, email: email.toLowerCase() },
    time: Number(time) || 0,
    message: message.join('\n').replaceAll('\r\n', '\n').trim(),
    reachedFrom,
  };
}

export async function* readCommits(git: Git, range: CommitRange): AsyncGenerator<Commit> {
  // Given no revision, `git log` would fall back on HEAD.
  if (range.heads.length === 0) return;

  const args = ['log', '-z', '--topo-order', '--reverse', '--source', LOG_FORMAT, '--stdin', '--'];
  const reader = new ByteReader(git.stream(args, revisions(range)));
  try {
    for (let record = await reader.textUntil(0); record; record = await reader.textUntil(0)) {
      yield parseCommit(record);
    }
  } finally {
    await reader.close();
  }
}

export async function countCommits(git: Git, range: CommitRange): Promise<number> {
  if (range.heads.length === 0) return 0;
  return Number(await git.text(['rev-list', '--count', '--stdin'], { input: revisions(range) }));
}
