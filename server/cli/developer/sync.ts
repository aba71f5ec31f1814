import type { Command } from 'commander';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import * as clone from './clone.ts';
import { developerCommand, SERVER_OPTION, type ServerFlags } from './command.ts';
import { Failure } from './failure.ts';
import { paint, print } from './output.ts';
import { chooseReview } from './reference.ts';
import { checkIdle, moveBranch, replay } from './replay.ts';

async function contains(head: string, commit: string): Promise<boolean> {
  return (await clone.ask('merge-base', '--is-ancestor', commit, head)) !== null;
}

/** The newest version that the branch builds on, or was amended or rebased from. */
async function versionHeld(
  review: ReviewView,
  branch: string,
  tip: string,
): Promise<string | undefined> {
  const earlier = (
    (await clone.ask('rev-list', '--walk-reflogs', `refs/heads/${branch}`, '--')) ?? ''
  ).split('\n');
  // A sync that copies a version's commits leaves no trace of the version itself in the history.
  const [copied, copy = ''] = (
    (await clone.ask('config', `branch.${branch}.waggleSynced`)) ?? ''
  ).split(' ');
  const isCopyKept = !(await contains(copy, tip)) || copy === tip;
  for (const { commit } of review.versions.toReversed()) {
    if (await contains(tip, commit)) return commit;
    // A branch that was only reset to an earlier commit has given up what came after.
    if (commit === copied ? isCopyKept : earlier.includes(commit) && !(await contains(commit, tip)))
      return commit;
  }
  return undefined;
}

async function messagesIn(range: string): Promise<string[]> {
  const log = await clone.git('log', '-z', '--format=%B', range);
  return log.split('\0').map((message) => message.trim());
}

/** Whether `latest` has a copy of each commit of `tip`, with its message. A merge has no patch to compare. */
async function addsNothing(tip: string, latest: string): Promise<boolean> {
  if (await clone.git('rev-list', '--cherry-pick', '--right-only', `${latest}...${tip}`))
    return false;
  const theirs = await messagesIn(`${tip}..${latest}`);
  return (await messagesIn(`${latest}..${tip}`)).every((message) => theirs.includes(message));
}

/** The commit that has both the branch's work and the review's latest version. */
async function combine(
  review: ReviewView,
  branch: string,
  tip: string,
  latest: string,
): Promise<string> {
  if (await contains(tip, latest)) return tip;
  const held = await versionHeld(review, branch, tip);
  if (held === latest) return tip;
  if (!held) {
    throw new Failure(
      'refused',
      `The branch ${branch} has no version of review ${review.id}. To get that on a branch of its own: waggle checkout ${review.id}`,
    );
  }
  if (await contains(latest, tip)) return latest;
  if (await contains(tip, held)) {
    return replay(
      { onto: latest, from: held, to: tip },
      `git rebase --rebase-merges --onto ${latest} ${held}`,
    );
  }
  if (await contains(latest, held)) {
    return replay({ onto: tip, from: held, to: latest }, `git cherry-pick ${held}..${latest}`);
  }
  if (await addsNothing(tip, latest)) return latest;
  throw new Failure(
    'refused',
    `Both ${branch} and the review were rewritten since they last agreed, so nothing was changed. To compare them: git range-diff ${tip}...${latest}`,
  );
}

async function sync(reference: string | undefined, flags: ServerFlags): Promise<void> {
  await clone.checkInClone();
  await checkIdle();
  const branch = await clone.currentBranch();
  if (!branch) throw new Failure('usage', "Switch to the review's branch first.");
  const { login, review } = await chooseReview(reference, flags);
  if (!review.pending)
    throw new Failure(
      'refused',
      `Review ${review.id} is committed. Pull ${review.branch} instead.`,
    );
  const version = review.versions.length;
  const latest = review.versions.at(-1)?.commit ?? '';
  const source = [clone.cloneUrl(login, review.depot), `refs/reviews/${review.id}/${version}`];
  const { ok, stderr } = await clone.exchange(login, 'fetch', '--no-tags', ...source);
  if (!ok) throw new Failure('refused', stderr);

  const before = await clone.git('rev-parse', 'HEAD');
  const commit = await combine(review, branch, before, latest);
  if (commit !== before) await moveBranch(branch, before, commit);
  if (!(await contains(commit, latest)) && commit !== before) {
    await clone.git('config', `branch.${branch}.waggleSynced`, `${latest} ${commit}`);
  }
  if ((await clone.rememberedReview(login, branch)) === null)
    await clone.rememberReview(login, branch, review.id);

  const name = paint('bold', branch);
  print(flags, { review: review.id, version, branch, before, commit }, [
    commit === before
      ? `${name} already has version ${version} of review ${review.id}.`
      : `${name} now has version ${version} of review ${review.id}. It was at ${before.slice(0, 10)}.`,
    ...((review.stack?.position ?? 1) > 1
      ? ['For a review beneath it in the stack, give its number.']
      : []),
  ]);
}

export function syncCommand(): Command {
  return developerCommand('sync', "Bring the review's latest version into this branch", sync)
    .argument('[id]', "the review's number or link (default: this branch's review)")
    .option(...SERVER_OPTION);
}
