import type { Command } from 'commander';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import { loadReview } from './api.ts';
import * as clone from './clone.ts';
import { developerCommand, SERVER_OPTION, type ServerFlags } from './command.ts';
import { Failure } from './failure.ts';
import { findLayers, rememberCopy } from './layers.ts';
import type { Login } from './logins.ts';
import { paint, print } from './output.ts';
import { chooseReview } from './reference.ts';
import { checkIdle, moveBranch, replay } from './replay.ts';
import { isBehind, restack } from './restack.ts';
import { readRoom } from './rooms.ts';

/** The newest version that the branch builds on, or was amended or rebased from. */
async function versionHeld(
  review: ReviewView,
  branch: string,
  tip: string,
): Promise<string | undefined> {
  const earlier = await clone.formerTips(branch);
  // A sync that copies a version's commits leaves no trace of the version itself in the history.
  const [copied, copy = ''] = (
    (await clone.ask('config', `branch.${branch}.waggleSynced`)) ?? ''
  ).split(' ');
  const isCopyKept = !(await clone.contains(copy, tip)) || copy === tip;
  for (const { commit } of review.versions.toReversed()) {
    if (await clone.contains(tip, commit)) return commit;
    // A branch that was only reset to an earlier commit has given up what came after.
    if (
      commit === copied
        ? isCopyKept
        : earlier.includes(commit) && !(await clone.contains(commit, tip))
    )
      return commit;
  }
  return undefined;
}

/** Whether `latest` has a copy of each commit of `tip`, with its message. A merge has no patch to compare. */
async function addsNothing(tip: string, latest: string): Promise<boolean> {
  if (await clone.git('rev-list', '--cherry-pick', '--right-only', `${latest}...${tip}`))
    return false;
  const theirs = await clone.messagesIn(`${tip}..${latest}`);
  return (await clone.messagesIn(`${latest}..${tip}`)).every((message) => theirs.includes(message));
}

function lacking(branch: string, { id }: ReviewView): Failure {
  return new Failure(
    'refused',
    `The branch ${branch} has no version of review ${id}. To get that on a branch of its own: waggle checkout ${id}`,
  );
}

/** The commit that has both the branch's work and the review's latest version. */
async function combine(
  review: ReviewView,
  branch: string,
  tip: string,
  latest: string,
): Promise<string> {
  if (await clone.contains(tip, latest)) return tip;
  const held = await versionHeld(review, branch, tip);
  if (held === latest) return tip;
  if (!held) throw lacking(branch, review);
  if (await clone.contains(latest, tip)) return latest;
  if (await clone.contains(tip, held)) {
    return replay(
      { onto: latest, from: held, to: tip },
      `git rebase --rebase-merges --onto ${latest} ${held}`,
    );
  }
  if (await clone.contains(latest, held)) {
    return replay({ onto: tip, from: held, to: latest }, `git cherry-pick ${held}..${latest}`);
  }
  if (await addsNothing(tip, latest)) return latest;
  throw new Failure(
    'refused',
    `Both ${branch} and the review were rewritten since they last agreed, so nothing was changed. To compare them: git range-diff ${tip}...${latest}`,
  );
}

/** A review, after the open ones beneath it in its stack. */
async function withThoseBeneath(login: Login, review: ReviewView): Promise<ReviewView[]> {
  const { stack } = review;
  if (!stack) return [review];
  const beneath = (await readRoom(login, 'stack', stack.id)).reviews.filter(
    ({ pending, position }) => pending && position < stack.position,
  );
  return [...(await Promise.all(beneath.map(({ id }) => loadReview(login, id)))), review];
}

/** In a stack, the earlier versions tell which of the branch's commits are a review's. */
async function fetchVersions(
  login: Login,
  depot: string,
  reviews: readonly ReviewView[],
): Promise<void> {
  const refs = reviews.flatMap(({ id, stack, versions }) =>
    versions.map((_, index) => `refs/reviews/${id}/${index + 1}`).slice(stack ? 0 : -1),
  );
  const source = clone.cloneUrl(login, depot);
  const { ok, stderr } = await clone.exchange(login, 'fetch', '--no-tags', source, ...refs);
  if (!ok) throw new Failure('refused', stderr);
}

function nameOf({ id, versions }: ReviewView): string {
  return `version ${versions.length} of review ${id}`;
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
  const reviews = await withThoseBeneath(login, review);
  await fetchVersions(login, review.depot, reviews);

  const before = await clone.git('rev-parse', 'HEAD');
  const latest = review.versions.at(-1)?.commit ?? '';
  const layers = review.stack ? await findLayers(branch, before, reviews) : [];
  const own = layers.find((layer) => layer.review === review);
  const remembered = await clone.rememberedReview(login, branch);
  if (review.stack && !own && remembered !== null && remembered !== review.id) {
    throw lacking(branch, review);
  }
  const restacked = await restack(before, layers);
  const commit = own ? restacked : await combine(review, branch, restacked, latest);

  const renewed = commit === before ? [] : layers.filter(isBehind);
  if (commit !== before) await moveBranch(branch, before, commit);
  for (const layer of renewed) await rememberCopy(branch, layer);
  if (commit !== restacked && !(await clone.contains(commit, latest))) {
    await clone.git('config', `branch.${branch}.waggleSynced`, `${latest} ${commit}`);
  }
  // A review from the middle of a stack is not the branch's own.
  if (remembered === null && (!own || own.top === before)) {
    await clone.rememberReview(login, branch, review.id);
  }

  const gained = [
    ...renewed.map((layer) => layer.review),
    ...(commit === restacked ? [] : [review]),
  ];
  const unfound = reviews.filter(
    (one) => one !== review && !layers.some((layer) => layer.review === one),
  );
  const name = paint('bold', branch);
  const version = review.versions.length;
  const synced = gained.map(({ id, versions }) => ({ review: id, version: versions.length }));
  print(flags, { review: review.id, version, branch, before, commit, synced }, [
    commit === before
      ? `${name} already has ${nameOf(review)}.`
      : `${name} now has ${gained.map(nameOf).join(' and ')}. It was at ${before.slice(0, 10)}.`,
    ...unfound.map(
      ({ id }) => `Review ${id} is lower in the stack, but none of its versions is on this branch.`,
    ),
  ]);
}

export function syncCommand(): Command {
  return developerCommand('sync', "Bring the review's latest version into this branch", sync)
    .argument('[id]', "the review's number or link (default: this branch's review)")
    .option(...SERVER_OPTION);
}
