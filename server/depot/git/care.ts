// Copying, checking and tidying a whole repository.
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { linkFolder } from '../../core/folders.ts';
import { type Git, GitError } from './git.ts';

const LARGE_FILES = join('lfs', 'objects');

/** Notes the refs now. Objects are only ever added, so they can be copied at leisure. */
export async function freeze(
  git: Git,
  repository: string,
  unsettled: readonly string[],
): Promise<(to: string) => Promise<void>> {
  const listing = ['for-each-ref', '--format=%(objectname) %(refname)'];
  const { output: refs } = await git.inRepository(repository).run(listing);
  const head = await readFile(join(repository, 'HEAD'));

  return async (to) => {
    await git.run(['init', '--bare', '--template=', '--', to]);
    const alternates = join(to, 'objects', 'info', 'alternates');
    await writeFile(alternates, `${join(repository, 'objects')}\n`);
    // Git packs what refs lead to, so these commits have one for that long.
    const passing = unsettled.map((id, index) => Buffer.from(`${id} refs/unsettled/${index}\n`));
    await writeFile(join(to, 'packed-refs'), Buffer.concat([refs, ...passing]));
    await writeFile(join(to, 'HEAD'), head);
    await git.inRepository(to).run(['repack', '-a', '-d', '-q', '--no-write-bitmap-index']);
    await writeFile(join(to, 'packed-refs'), refs);
    await rm(alternates);
    await linkFolder(join(repository, LARGE_FILES), join(to, LARGE_FILES));
  };
}

/** What Git finds wrong, or null. */
export async function findDamage(git: Git): Promise<string | null> {
  try {
    // An imported history may have flaws of form, which `--connectivity-only` leaves alone.
    await git.run(['fsck', '--connectivity-only', '--no-dangling', '--no-progress']);
    return null;
  } catch (error) {
    if (error instanceof GitError) return error.reason || 'Objects are missing.';
    throw error;
  }
}

/** Touches no ref and drops no object, so it is safe beside pushes. */
export async function tidy(git: Git, signal: AbortSignal): Promise<void> {
  await git.run(['repack', '-d', '-q', '--geometric=2', '--no-write-bitmap-index'], { signal });
  await git.run(['commit-graph', 'write', '--reachable', '--changed-paths'], { signal });
}
