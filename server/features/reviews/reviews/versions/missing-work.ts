// A push replaces a review's files, so it must have the work that others have put into them.
import type { Review, Version } from '../../../../../models/contracts/reviews/reviews.ts';
import {
  addsWork,
  hasAdditions,
  isInCloneOf,
  repeatsChange,
} from '../../../../../models/rules/reviews/missing-work.ts';
import { headVersion } from '../../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../../core/context.ts';
import { Conflict } from '../../../../core/errors.ts';
import type { Commit, Depot } from '../../../../depot/depot.ts';
import type { ProposedChange } from '../../../repositories/index.ts';
import { commitsById, commitsOfVersion } from '../squash.ts';
import { fingerprintOf, originOf } from './commit-identity.ts';

const OVERRIDE = 'push with -o replace';

/** A refusal with commands to paste. They go apart, since Git allows a refusal only one line. */
export class MissingWork extends Conflict {
  readonly advice: string[];

  constructor(message: string, advice: string[]) {
    super(message);
    this.advice = advice;
  }
}

/** What one version did to the one before it, or to its base. */
interface Step {
  number: number;
  version: Version;
  previous: Version | undefined;
  from: string;
}

async function linesAt(depot: Depot, commit: string, path: string): Promise<string[]> {
  const file = await depot.fileAt(commit, path);
  if (!file || file.kind === 'submodule') return file ? [file.id] : [];
  return (await depot.content(file.id)).toString('latin1').split('\n');
}

/** Whether `tip` has what was done between two commits. It is unclear if it has other text there. */
async function holds(
  depot: Depot,
  tip: string,
  { from, to }: { from: string; to: string },
): Promise<'yes' | 'no' | 'unclear'> {
  const merged = await depot.merge({ base: from, onto: tip, change: to });
  if ('tree' in merged) return merged.changesNothing ? 'yes' : 'no';
  // Git also reports a conflict for adjacent edits, so each file is checked line by line.
  for (const { path, fromPath, right } of await depot.changedFiles(from, to)) {
    if ((await depot.fileAt(tip, path))?.id === right?.id) continue;
    const lists = {
      before: await linesAt(depot, from, fromPath ?? path),
      after: await linesAt(depot, to, path),
      pushed: await linesAt(depot, tip, path),
    };
    if (!repeatsChange(lists)) return 'unclear';
  }
  return 'yes';
}

/**
 * A rebase keeps a commit's author, date and title, however its conflicts were resolved. An amend
 * keeps only the first two, so it counts where the version's lines have been reworked.
 */
async function holdsStep(
  depot: Depot,
  proposed: ProposedChange,
  step: Step,
): ReturnType<typeof holds> {
  const before = await commitsOfVersion(depot, step.previous);
  const after = await commitsOfVersion(depot, step.version);
  const hasCopy = (keyOf: (commit: Commit) => string): boolean =>
    hasAdditions({
      before: before.map(keyOf),
      after: after.map(keyOf),
      pushed: proposed.commits.map(keyOf),
    });
  if (hasCopy(fingerprintOf)) return 'yes';
  const answer = await holds(depot, proposed.change.commit, {
    from: step.from,
    to: step.version.commit,
  });
  const isAmended =
    proposed.commits.some(({ time, authored }) => time > authored) && hasCopy(originOf);
  return answer === 'unclear' && isAmended ? 'yes' : answer;
}

async function findMissing(
  ctx: Context,
  review: Review,
  proposed: ProposedChange,
): Promise<Step[]> {
  const depot = ctx.app.depots.open(review.depot);
  const { versions } = review;
  const tip = proposed.change.commit;
  const pushed = new Set(proposed.commits.map(({ id }) => id));
  const builtOn = versions.findLastIndex(({ commit }) => pushed.has(commit));
  const lastOwn = versions.findLastIndex((version) => isInCloneOf(ctx.actor.id, version));

  const missing: Step[] = [];
  let later: string | null = null;
  for (const [index, version] of [...versions.entries()].reverse()) {
    const previous = versions[index - 1];
    const from = previous?.commit ?? version.base;
    const isOthers = addsWork(version) && !isInCloneOf(ctx.actor.id, version);
    if (index <= builtOn || !from || !version.pending || !isOthers) continue;

    const step = { number: index + 1, version, previous, from };
    const span = { from, to: version.commit };
    const answer = await holdsStep(depot, proposed, step);
    if (answer === 'yes') later ??= version.commit;
    else if (index < lastOwn) {
      // The pusher's clone has had this version. They may rework it, but an older clone may not
      // undo it.
      const head = versions.at(-1)?.commit ?? tip;
      if (answer === 'no' && (await holds(depot, head, span)) === 'yes') missing.unshift(step);
    } else if (!later || (await holds(depot, later, span)) === 'yes') {
      // A change that a later version replaced is not missing, if the push has that later version.
      missing.unshift(step);
    }
  }
  return missing;
}

/** The commits of other people's versions whose work the head version has, folded into its own. */
export async function foldedCommits(depot: Depot, { author, versions }: Review): Promise<Commit[]> {
  const head = headVersion({ versions });
  const folded: Commit[] = [];
  for (const [index, version] of versions.entries()) {
    const from = versions[index - 1]?.commit;
    if (!from || !version.base || !addsWork(version) || isInCloneOf(author, version)) continue;
    if (await depot.contains(head.commit, version.commit)) continue;
    if ((await holds(depot, head.commit, { from, to: version.commit })) !== 'yes') continue;
    const added = await commitsById(depot, {
      heads: [version.commit],
      excluding: [from, version.base],
    });
    const earlier = new Set(
      (await commitsOfVersion(depot, versions[index - 1])).map(fingerprintOf),
    );
    folded.push(...[...added.values()].filter((commit) => !earlier.has(fingerprintOf(commit))));
  }
  return folded;
}

async function commandFor(depot: Depot, review: Review, step: Step): Promise<string> {
  const { from, version, previous } = step;
  const added = await commitsById(depot, { heads: [version.commit], excluding: [from] });
  const isStraight = [...added.values()].every(({ parents }) => parents.length === 1);
  if (isStraight && (await depot.contains(version.commit, from))) {
    return `git cherry-pick ${from}..${version.commit}`;
  }
  if (previous?.base !== version.base && !review.stack) return `git merge ${version.commit}`;
  return `git diff --binary ${from} ${version.commit} | git apply --3way && git commit --amend --no-edit`;
}

async function adviceFor(
  depot: Depot,
  review: Review,
  missing: readonly Step[],
  { commit, top }: { commit: string; top: string },
): Promise<string[]> {
  const numbers = missing.flatMap(({ number }) => (number > 1 ? [number - 1, number] : [number]));
  const refs = [...new Set(numbers)].map((number) => `refs/reviews/${review.id}/${number}`);
  const steps = await Promise.all(missing.map((step) => commandFor(depot, review, step)));
  const inPlace =
    commit === top
      ? steps
      : [
          `git checkout --detach ${commit}`,
          ...steps,
          `git checkout - && git rebase --onto 'HEAD@{1}' ${commit}`,
        ];
  const commands = [`git fetch origin ${refs.join(' ')}`, ...inPlace];
  return [
    '',
    'Bring it in with these commands, then push again:',
    ...commands.map((line) => `  ${line}`),
    '',
  ];
}

/** `top` is the last commit of the push, which in a stack may lie above the review's. */
export async function checkHasAllWork(
  ctx: Context,
  review: Review,
  proposed: ProposedChange,
  top = proposed.change.commit,
): Promise<void> {
  const missing = review.pending ? await findMissing(ctx, review, proposed) : [];
  if (missing.length === 0) return;
  const named = missing.map(({ number, version: { user } }) =>
    user === ctx.actor.id ? `version ${number} (made in Waggle)` : `version ${number} (by ${user})`,
  );
  const depot = ctx.app.depots.open(review.depot);
  throw new MissingWork(
    `This lacks the work of ${named.join(' and ')} of review ${review.id}. Bring that in or, to drop it, ${OVERRIDE}.`,
    await adviceFor(depot, review, missing, { commit: proposed.change.commit, top }),
  );
}

/** Pushing an earlier version again is nearly always an accident, from a clone that is behind. */
export function checkNotEarlier(
  { id, versions, pending }: Review,
  { change }: ProposedChange,
): void {
  const number = versions.findLastIndex(({ commit }) => commit === change.commit) + 1;
  if (!pending || number === 0 || number === versions.length) return;
  throw new MissingWork(
    `This is version ${number} of review ${id}, which is at version ${versions.length}. To go back to it, ${OVERRIDE}.`,
    [
      '',
      'Get the latest version with:',
      `  git fetch origin refs/reviews/${id}/${versions.length}`,
      '  git reset --keep FETCH_HEAD',
      '',
    ],
  );
}
