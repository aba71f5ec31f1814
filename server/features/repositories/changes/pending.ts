import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { PointerMove } from '../../../../models/db/records.ts';
import { changeIdOf, describeCommits } from '../../../../models/rules/reviews/descriptions.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, NotFound, TooLarge } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { checkTextSize } from '../../../core/parse.ts';
import type { Commit } from '../../../depot/depot.ts';
import { keep } from '../../../depot/keep-alive.ts';
import type { DepotWrite, OpenDepot } from '../depots/index.ts';

/** Enough commits to recognise a later push by, and few enough to index. */
const LINEAGE_COMMITS = 500;

/** A pending change that is not stored yet. */
export interface ProposedChange {
  change: Change;
  /** The commits that it adds, oldest first. */
  commits: Commit[];
  /** It is a layer of a stack: its base was chosen, and need not be on the branch. */
  isLayer?: boolean;
}

export async function headOfBranch({ info, depot }: OpenDepot, branch: string): Promise<string> {
  const branches = await depot.branches();
  const head = branches.get(branch);
  if (head) return head;
  throw new NotFound(
    branches.size === 0
      ? `The depot ${info.name} is empty. Push a branch first: git push origin HEAD:refs/heads/${branch}`
      : `The depot ${info.name} has no branch ${branch}. Its default branch is ${info.defaultBranch}.`,
  );
}

export function checkFileCount(ctx: Context, count: number): void {
  const limit = ctx.app.settings.limits.review_files;
  if (count > limit) throw new TooLarge(`It changes ${count} files, and the limit is ${limit}.`);
}

async function countFiles(
  ctx: Context,
  { depot }: OpenDepot,
  base: string,
  tip: string,
): Promise<number> {
  const limit = ctx.app.settings.limits.review_files;
  // Listing files with their moves and lines takes seconds, and a gigabyte, at ten times the limit.
  if (await depot.differsInMorePaths(base, tip, 2 * limit)) {
    throw new TooLarge(`It changes too many files to count, and the limit is ${limit}.`);
  }
  const { length } = await depot.changedFiles(base, tip);
  checkFileCount(ctx, length);
  return length;
}

/** Even a merge that changes no file changes the branch: its side counts as merged from then on. */
function bringsInHistory(commits: readonly Commit[]): boolean {
  const own = new Set(commits.map(({ id }) => id));
  return commits.some(({ parents }) => parents.slice(1).some((parent) => own.has(parent)));
}

export function lineageOf(commits: readonly Commit[]): string[] {
  return commits
    .slice(0, LINEAGE_COMMITS)
    .flatMap((commit) => [commit.id, changeIdOf(commit) ?? []].flat());
}

interface ProposeOptions {
  /** For a layer of a stack: its base. */
  floor?: string;
  /** The layer's commits, if the caller has listed them already. */
  listed?: Commit[];
  /** Commits that count as being on the branch, with all that they lead to. */
  settled?: readonly string[];
}

/** Makes one change of all the commits that lead to `tip` and are not on the branch. */
export async function proposeChange(
  ctx: Context,
  open: OpenDepot,
  branch: string,
  tip: string,
  { floor, listed, settled }: ProposeOptions = {},
): Promise<ProposedChange> {
  const { info, depot } = open;
  const head = await headOfBranch(open, branch);
  if (!(await depot.isCommit(tip))) throw new BadRequest('Only a commit can be pushed here.');
  const fork = floor
    ? { commit: floor, isMerged: false }
    : await depot.mergeBase(tip, head, settled);
  if (!fork) throw new BadRequest(`These commits share no history with ${branch}.`);
  const base = fork.commit;

  const range = { heads: [tip], excluding: [head, base] };
  const commits = listed ?? (await depot.listCommits(range));
  const [oldest] = commits;
  if (!oldest) throw new BadRequest(`There are no new commits: ${branch} has them all.`);

  if ((await countFiles(ctx, open, base, tip)) === 0 && !bringsInHistory(commits)) {
    throw new BadRequest('These commits change no files.');
  }
  const { text_bytes } = ctx.app.settings.limits;
  checkTextSize('description', oldest.message, text_bytes);

  const change: Change = {
    id: await nextId(ctx, 'change'),
    depot: info.name,
    branch,
    status: 'pending',
    commit: tip,
    base,
    ...(fork.isMerged && { hasMergedBase: true }),
    description: truncate(describeCommits(commits), text_bytes),
    authorName: oldest.author.name,
    authorEmail: oldest.author.email,
    shelvedBy: signedIn(ctx.actor),
    time: now(),
    review: null,
    lineage: lineageOf(commits),
  };
  return { change, commits, isLayer: floor !== undefined };
}

export function keepBase({ base, hasMergedBase }: Change): PointerMove[] {
  return base && hasMergedBase ? [keep(base)] : [];
}

/** Stores a pending change, under a pointer of its own that keeps its commits. */
export function shelve(change: Change): DepotWrite {
  return {
    moves: [
      { pointer: { kind: 'shelf', change: change.id }, from: null, to: change.commit },
      ...keepBase(change),
    ],
    outcomes: [{ kind: 'shelved', data: { change } }],
  };
}
