// Jujutsu names a change in a commit's `change-id` header. No Git command prints or writes that.
import type { Commit } from '../depot.ts';
import type { Git } from './git.ts';
import type { ObjectReader } from './reading/object-reader.ts';

const BATCH = 500;

function changeIdIn(raw: Buffer): string | undefined {
  const headers = raw.toString('latin1', 0, raw.indexOf('\n\n'));
  return /\nchange-id ([!-~]{1,100})(?:\n|$)/.exec(headers)?.[1];
}

export async function withChangeIds(
  objects: ObjectReader,
  commits: readonly Commit[],
): Promise<Commit[]> {
  const named: Commit[] = [];
  for (let start = 0; start < commits.length; start += BATCH) {
    const batch = commits.slice(start, start + BATCH);
    const ids = (await objects.readAll(batch.map(({ id }) => id))).map(changeIdIn);
    named.push(...batch.map((commit, index) => ({ ...commit, changeId: ids[index] })));
  }
  return named;
}

/** Writes a copy of an unsigned commit that has the header. */
export async function addChangeId(
  git: Git,
  objects: ObjectReader,
  { commit, changeId }: { commit: string; changeId: string },
): Promise<string> {
  const raw = (await objects.read(commit)).toString();
  const input = raw.replace('\n\n', () => `\nchange-id ${changeId}\n\n`);
  return git.text(['hash-object', '-w', '-t', 'commit', '--stdin'], { input });
}
