// The ways to commit that keep a review's commits apart.
import type { Strategy } from '../../../../models/contracts/repositories/strategies.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { endorsedVersions } from '../../../../models/rules/reviews/kept-commits.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { Depot, Span, Tree } from '../../../depot/depot.ts';
import { identityOf, loadUser } from '../../people/index.ts';
import { hasSameCommits, replayOnto } from './replay.ts';

interface Request {
  strategy: Exclude<Strategy, 'squash'>;
  head: string;
  /** What merging the review into `head` gives. */
  tree: Tree;
  message: string;
}

/** A vote outlasts a version with the same sum, but it does not cover that version's commits. */
export async function findVoteOnOtherCommits(
  depot: Depot,
  review: Review,
  landing: Span,
): Promise<{ user: string; version: number } | null> {
  for (const [user, version] of endorsedVersions(review)) {
    const seen = review.versions[version - 1];
    if (!seen || seen.commit === landing.commit) continue;
    if (!(await hasSameCommits(depot, seen, landing))) return { user, version };
  }
  return null;
}

async function checkCommitsEndorsed(ctx: Context, depot: Depot, review: Review): Promise<void> {
  const vote = await findVoteOnOtherCommits(depot, review, headVersion(review));
  if (!vote) return;
  const who = vote.user === ctx.actor.id ? 'you' : vote.user;
  throw new Conflict(
    `The commits have changed since ${who} approved version ${vote.version}, though their sum has not. Commit by squash, or have that vote given again on version ${review.versions.length}.`,
  );
}

/** Whether the version stands on commits that `head` lacks, as after a rewrite or a squash. */
async function bringsItsBase(depot: Depot, { base, commit }: Span, head: string): Promise<boolean> {
  if (base === null || base === head) return false;
  const brought = await depot.countCommits({ heads: [commit], excluding: [head] });
  return brought > (await depot.countCommits({ heads: [commit], excluding: [head, base] }));
}

async function fastForward(depot: Depot, review: Review, head: string): Promise<string> {
  const { branch } = review;
  const version = headVersion(review);
  const isApart = await bringsItsBase(depot, version, head);
  if (!isApart && (await depot.contains(version.commit, head))) return version.commit;
  const how = isApart ? `--onto origin/${branch} ${version.base}` : `origin/${branch}`;
  throw new Conflict(
    `${branch} has moved, so it cannot be fast-forwarded to the review. Update the review onto ${branch}, or commit it another way. To keep signatures, run git fetch && git rebase ${how}, and push a new version.`,
  );
}

/** Writes the commit that a branch at `head` would move to. A `Conflict` says why there is none. */
export async function buildKeepingCommits(
  ctx: Context,
  depot: Depot,
  review: Review,
  { strategy, head, tree, message }: Request,
): Promise<string> {
  await checkCommitsEndorsed(ctx, depot, review);
  if (strategy === 'fast-forward') return fastForward(depot, review, head);

  const version = headVersion(review);
  const committer = identityOf(await loadUser(ctx, signedIn(ctx.actor)));
  // Merging the pushed commits themselves would bring back what lies below them.
  const isReplayed = strategy === 'rebase' || (await bringsItsBase(depot, version, head));
  const side = isReplayed
    ? await replayOnto(depot, version, { onto: head, tree, committer })
    : { tip: version.commit };
  if ('obstacle' in side) {
    throw new Conflict(
      `The review cannot be rebased onto ${review.branch}: ${side.obstacle}. Commit it by squash, or rebase it in your clone and push a new version.`,
    );
  }
  if (strategy === 'rebase') return side.tip;
  const parents = [head, side.tip];
  return depot.writeCommit({ tree, parents, author: committer, committer, message });
}
