import { Readable } from 'node:stream';
import type { Span } from '../../depot.ts';
import type { Git } from '../git.ts';
import { emptyTree } from './compare.ts';

const APPLICABLE = ['--binary', '--find-renames'];

async function* diffOf(git: Git, { base, commit }: Span): AsyncGenerator<Buffer> {
  const left = base ?? (await emptyTree(git));
  yield* git.stream(['diff-tree', '--patch', ...APPLICABLE, left, commit, '--']);
}

export function streamDiff(git: Git, span: Span): Readable {
  return Readable.from(diffOf(git, span), { objectMode: false });
}

export function streamPatches(git: Git, { base, commit }: Span): Readable {
  const range = base ? [`${base}..${commit}`] : ['--root', commit];
  // Limiting it to a path leaves out empty commits, at which `git am` would stop.
  const args = ['format-patch', '--stdout', '--no-signature', ...APPLICABLE, ...range, '--', '.'];
  return Readable.from(git.stream(args), { objectMode: false });
}
