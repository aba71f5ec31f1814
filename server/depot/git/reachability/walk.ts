import type { CommitRange } from '../../depot.ts';
import type { Git } from '../git.ts';

/**
 * The ids of all objects that are reachable from `heads`, in batches. Git leaves out most, but not
 * all, of those that are reachable from `excluding`. Throws if an object is missing.
 */
export async function* walkObjects(
  git: Git,
  { heads, excluding }: CommitRange,
): AsyncGenerator<string[]> {
  const input = [...heads, ...excluding.map((id) => `^${id}`)].map((line) => `${line}\n`).join('');
  const args = ['rev-list', '--objects', '--no-object-names', '--in-commit-order', '--stdin'];
  let rest = '';
  for await (const chunk of git.stream(args, input)) {
    const lines = (rest + chunk.toString()).split('\n');
    rest = lines.pop() ?? '';
    yield lines;
  }
}
