// Whatever can conflict is first done in a scratch work tree, so a failure changes nothing.

import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as clone from './clone.ts';
import { Failure } from './failure.ts';

const UNFINISHED = [
  'MERGE_HEAD',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
  'rebase-merge',
  'rebase-apply',
  'sequencer',
];

/** Settings that would run the developer's hooks, or move other branches than the scratch head. */
const PLAIN = [
  'core.hooksPath=/dev/null',
  'rebase.updateRefs=false',
  'rebase.autoSquash=false',
  'rerere.enabled=false',
].flatMap((setting) => ['-c', setting]);

export async function checkIdle(): Promise<void> {
  const paths = await clone.git('rev-parse', ...UNFINISHED.flatMap((name) => ['--git-path', name]));
  if (!paths.split('\n').some((path) => existsSync(path))) return;
  throw new Failure(
    'refused',
    'Finish or abort the merge, rebase or cherry-pick that is under way first.',
  );
}

/** Runs a Git command on a scratch checkout of `start`. Gives the head after it, or why it failed. */
async function rehearse(
  start: string,
  command: string[],
): Promise<{ head: string } | { problem: string }> {
  const folder = await mkdtemp(join(tmpdir(), 'waggle-sync-'));
  const there = [...PLAIN, '-C', folder];
  try {
    await clone.git(...PLAIN, 'worktree', 'add', '--detach', folder, start);
    const problem = await clone.git(...there, ...command).then(
      () => null,
      (error: Error) => error.message,
    );
    if (problem === null) return { head: await clone.git(...there, 'rev-parse', 'HEAD') };
    const files = await clone.git(...there, 'diff', '--name-only', '--diff-filter=U');
    return { problem: files ? `There is a conflict in ${files.replaceAll('\n', ', ')}.` : problem };
  } finally {
    await clone.ask('worktree', 'remove', '--force', folder);
    await rm(folder, { recursive: true, force: true });
  }
}

/** Copies the commits after `from`, up to `to`, onto another. `byHand` is the command for a conflict. */
export async function replay(
  { onto, from, to }: { onto: string; from: string; to: string },
  byHand: string,
): Promise<string> {
  // A rebase would drop what a merge commit itself changes.
  const hasMerges = (await clone.git('rev-list', '--merges', `${from}..${to}`)) !== '';
  const result = hasMerges
    ? { problem: 'There is a merge among the commits to move.' }
    : await rehearse(to, ['rebase', '--onto', onto, from]);
  if ('head' in result) return result.head;
  throw new Failure(
    'refused',
    `${result.problem} Nothing was changed. To do it by hand: ${byHand}`,
  );
}

/** Moves the current branch with its work tree. Uncommitted changes go along, or nothing moves. */
export async function moveBranch(branch: string, from: string, to: string): Promise<void> {
  if ((await clone.git('rev-parse', 'HEAD')) !== from) {
    throw new Failure('refused', `The branch ${branch} has moved meanwhile. Run this again.`);
  }
  // Git refuses to overwrite changed, untracked and, with this flag, ignored files.
  const move = ['switch', '--no-overwrite-ignore', '--force-create', branch, to];
  if ((await clone.ask(...move)) !== null) return;

  const changes = await clone.git('stash', 'create');
  if (changes && 'problem' in (await rehearse(to, ['stash', 'apply', '--index', changes]))) {
    throw new Failure(
      'refused',
      'Your uncommitted changes conflict with that version. Nothing was changed. Commit them, then run this again.',
    );
  }
  if (changes) await clone.git('stash', 'push', '--message', 'waggle sync');
  try {
    await clone.git(...move);
  } finally {
    if (changes && (await clone.ask('stash', 'pop', '--index')) === null) {
      console.error('Your uncommitted changes could not be put back. They are in: git stash list');
    }
  }
}
