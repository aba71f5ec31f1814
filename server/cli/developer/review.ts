import { type Command, Option } from 'commander';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import { reviewersNamed } from '../../../models/rules/comments/mention-syntax.ts';
import { tabOf } from '../../../models/rules/reviews/reviews.ts';
import { isPushedByCommit } from '../../../models/rules/reviews/stacks.ts';
import { call, loadReview } from './api.ts';
import * as clone from './clone.ts';
import { developerCommand, SERVER_OPTION, type ServerFlags } from './command.ts';
import { Failure } from './failure.ts';
import { chooseLogin, type Login } from './logins.ts';
import { print, withoutControlCharacters } from './output.ts';

interface ReviewFlags extends ServerFlags {
  reviewer?: string[];
  branch?: string;
  depot?: string;
  stack?: boolean;
  draft?: boolean;
  new?: boolean;
  replace?: boolean;
}

/** If the pusher may not open the review, only its id is known. */
type Pushed = ReviewView | Pick<ReviewView, 'id'>;

interface Destination {
  depot: string;
  ref: string;
  /** The review that a new one builds on. */
  parent?: number;
}

/** Null if it is gone, or if a private project keeps it even from its author. */
async function findReview(login: Login, id: number): Promise<ReviewView | null> {
  try {
    return await loadReview(login, id);
  } catch (error) {
    if (error instanceof Failure && error.kind === 'refused') return null;
    throw error;
  }
}

async function openReviewOf(login: Login, branch: string): Promise<ReviewView | null> {
  const id = await clone.rememberedReview(login, branch);
  const review = id === null ? null : await findReview(login, id);
  return review?.pending && tabOf(review) === 'opened' ? review : null;
}

/** How many commits this branch has beyond another branch and its review, if it builds on those. */
async function distanceFrom(other: string, review: ReviewView): Promise<number | null> {
  for (const commit of [
    ...review.versions.map((one) => one.commit).reverse(),
    `refs/heads/${other}`,
  ]) {
    if ((await clone.ask('merge-base', '--is-ancestor', commit, 'HEAD')) === null) continue;
    return Number(await clone.git('rev-list', '--count', `${commit}..HEAD`));
  }
  return null;
}

/** The open review of the nearest local branch that this one is built on. */
async function parentOf(login: Login, branch: string): Promise<ReviewView | null> {
  const below: { review: ReviewView; distance: number }[] = [];
  for (const other of await clone.branchesWithReviews()) {
    const review = other === branch ? null : await openReviewOf(login, other);
    const distance = review && (await distanceFrom(other, review));
    if (review && distance !== null) below.push({ review, distance });
  }
  const [nearest] = below.sort((a, b) => a.distance - b.distance);
  return nearest && nearest.distance > 0 ? nearest.review : null;
}

/** The branch that this one tracks, unless that is only its own copy on the server. */
async function targetOf(login: Login, name: string, branch: string | null): Promise<string> {
  const [depot] = (await call(login, 'GET /depots/:name', { params: { name } })).depots;
  if (!depot) throw new Failure('refused', `There is no depot ${name}.`);
  const merge = branch && (await clone.ask('config', `branch.${branch}.merge`));
  const tracked = merge?.replace(/^refs\/heads\//, '');
  const isTarget = tracked && (tracked !== branch || depot.protectedBranches.includes(tracked));
  return isTarget ? tracked : depot.defaultBranch;
}

async function destinationOf(
  login: Login,
  branch: string | null,
  flags: ReviewFlags,
): Promise<Destination> {
  const open = branch && !flags.new ? await openReviewOf(login, branch) : null;
  if (open && open.branch === (flags.branch ?? open.branch) && !flags.depot) {
    const isStack = flags.stack || (open.stack && isPushedByCommit(open));
    return { depot: open.depot, ref: isStack ? `for/${open.branch}` : `reviews/${open.id}` };
  }
  const parent = branch && !flags.stack && !flags.depot ? await parentOf(login, branch) : null;
  if (parent && parent.branch === (flags.branch ?? parent.branch)) {
    return { depot: parent.depot, ref: `for/${parent.branch}`, parent: parent.id };
  }
  const depot = flags.depot ?? clone.depotAmong(login, await clone.remoteUrls());
  if (!depot) throw new Failure('usage', 'This clone has no remote. Name the depot with --depot.');
  return { depot, ref: `for/${flags.branch ?? (await targetOf(login, depot, branch))}` };
}

/** Returns the lines that the server printed. */
async function push(
  login: Login,
  { depot, ref, parent }: Destination,
  flags: ReviewFlags,
): Promise<string[]> {
  const options = [
    ...(['stack', 'draft', 'new', 'replace'] as const).filter((name) => flags[name]),
    ...(parent ? [`parent=${parent}`] : []),
    ...(flags.reviewer ?? []).map((name) => `reviewer=${name}`),
  ].map((option) => `--push-option=${option}`);
  const args = ['--porcelain', ...options, clone.cloneUrl(login, depot), `HEAD:refs/${ref}`];
  const { ok, stdout, stderr } = await clone.exchange(login, 'push', ...args);
  const lines = [...stderr.matchAll(/^remote: (.*\S)/gm)].map(([, line = '']) => line);
  if (ok) return lines;
  const reason = /\[remote rejected\] \((.+)\)$/m.exec(stdout)?.[1];
  const advice = lines.filter((line) => line !== reason).map(withoutControlCharacters);
  const refusal = reason ? [reason, ...advice].join('\n') : stderr;
  throw new Failure('refused', refusal.replace('push with -o replace', 'add --replace'));
}

/** Adds reviewers through the API, since a push sets them only on new reviews. */
async function withReviewers(login: Login, id: number, names: string[]): Promise<Pushed> {
  const review = await findReview(login, id);
  if (!review) return { id };
  const participants = reviewersNamed(names).filter(
    ({ id, required }) => required || !review.participants.includes(id),
  );
  if (review.author !== login.user || participants.length === 0) return review;
  await call(login, 'POST /reviews/:id/participants', { params: { id }, body: { participants } });
  return loadReview(login, id);
}

async function requestReview(flags: ReviewFlags): Promise<void> {
  await clone.checkInClone();
  const login = chooseLogin(flags.server, await clone.remoteUrls());
  const branch = await clone.currentBranch();
  const lines = await push(login, await destinationOf(login, branch, flags), flags);

  const ids = lines.flatMap((line) => /^\s+http\S+\/reviews\/(\d+)$/.exec(line)?.slice(1) ?? []);
  const reviews: Pushed[] = [];
  for (const id of ids) reviews.push(await withReviewers(login, Number(id), flags.reviewer ?? []));
  const top = reviews.at(-1);
  if (branch && top) await clone.rememberReview(login, branch, top.id);

  if (await clone.ask('status', '--porcelain', '--untracked-files=no')) {
    console.error('Changes that are not committed were left out.');
  }
  const linked = reviews.map((review) => ({ ...review, url: clone.reviewUrl(login, review.id) }));
  print(flags, { reviews: linked }, lines.map(withoutControlCharacters));
}

export function reviewCommand(): Command {
  const reviewer = new Option(
    '-r, --reviewer <name...>',
    'add reviewers: a user, @@group, or *user for a required one',
  );
  return developerCommand('review', 'Create or update the review of this branch', requestReview)
    .addOption(reviewer)
    .option('-b, --branch <name>', 'the branch to commit it to (default: the one you track)')
    .option('--stack', 'one review for each commit')
    .option('--draft', 'call nobody yet')
    .option('--new', "start another review, and leave this branch's as it is")
    .option('--replace', "make the version even if it drops someone else's work")
    .option('--depot <name>', 'the depot, if no remote names it')
    .option(...SERVER_OPTION);
}
