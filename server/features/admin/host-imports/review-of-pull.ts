// Makes a review of a pull request, or brings its review up to date.
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { ImportedFacts } from '../../../../models/contracts/reviews/imported.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Outcomes } from '../../../../models/db/records.ts';
import type { ImportedItem } from '../../../../models/db/schemas/admin.ts';
import { uniqueLabels } from '../../../../models/rules/reviews/labels.ts';
import { headVersion, type NewVersion } from '../../../../models/rules/reviews/reviews.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, Refusal } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import {
  type DepotWrite,
  findSubmitted,
  lineageOf,
  type OpenDepot,
  shelve,
  writeDepot,
} from '../../repositories/index.ts';
import {
  type ImportedReview,
  importedVersionOf,
  prepareImported,
  retargetReview,
} from '../../reviews/index.ts';
import type { Discussion, Pull, Verdict } from './hosts/host.ts';
import { findItem, pullKey, saveItem } from './items.ts';
import { baseOfSeries } from './landed.ts';
import { accountOf } from './people.ts';
import type { Run } from './run.ts';

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    pullImported: ImportedReview & { pull: number };
  }
}

export class LostCommits extends BadRequest {}

const LABEL_LENGTH = 50;
const STATES = { open: 'needsReview', closed: 'archived', merged: 'approved' } as const;

export async function recordPullImported(
  ctx: Context,
  { pull, ...imported }: Outcomes['pullImported'],
  scope: string,
): Promise<FinalStep> {
  const storeReview = await prepareImported(ctx, imported);
  return async (tx) => {
    await storeReview(tx);
    await saveItem(tx, {
      scope,
      key: pullKey(pull),
      id: imported.basics.id,
      facts: imported.after,
    });
  };
}

/** The commits that people saw, each with when the first of them spoke. The head is the last. */
export function commitsSeen(pull: Pull, { remarks, verdicts }: Discussion): Map<string, number> {
  const uses = [
    ...verdicts,
    ...remarks.flatMap(({ place, time }) => (place ? { commit: place.commit, time } : [])),
  ];
  const seen = new Map<string, number>();
  for (const { commit, time } of uses.sort((one, other) => one.time - other.time)) {
    if (!seen.has(commit)) seen.set(commit, seen.size === 0 ? pull.created : time);
  }
  const pushed =
    seen.get(pull.head) ??
    (seen.size === 0 ? pull.created : (pull.closed ?? Date.parse(pull.updated) / 1000));
  seen.delete(pull.head);
  return seen.set(pull.head, Math.max(Math.floor(pushed), ...seen.values()));
}

async function factsOf(run: Run, pull: Pull, verdicts: Verdict[]): Promise<ImportedFacts> {
  const reviewers: string[] = [];
  for (const person of pull.reviewers) reviewers.push(await accountOf(run, person));
  const votes: ImportedFacts['votes'] = [];
  const latest = new Map(
    verdicts.toSorted((one, other) => one.time - other.time).map((one) => [one.author.id, one]),
  );
  for (const { author, value, commit } of latest.values()) {
    if (value) votes.push({ user: await accountOf(run, author), value, commit });
  }
  const description = `${pull.title}\n\n${pull.body}`.trim();
  return {
    head: pull.head,
    branch: pull.branch,
    description: truncate(description, run.ctx.app.settings.limits.text_bytes),
    state: STATES[pull.state],
    draft: pull.draft && pull.state === 'open',
    labels: uniqueLabels(
      pull.labels.map((name) => truncate(name.replaceAll(',', ' ').trim(), LABEL_LENGTH)),
    ),
    reviewers,
    votes,
  };
}

/** Null if the commit is gone, or shares no history with its branch. */
async function changeOf(
  ctx: Context,
  { info, depot }: OpenDepot,
  pull: Pull,
  commit: string,
): Promise<Change | null> {
  // An open one lands on its branch as that is now. A merged one is part of it, and would have no diff.
  const branchHead = (await depot.branches()).get(pull.branch);
  const against =
    pull.state !== 'open' && (await depot.isCommit(pull.base)) ? pull.base : branchHead;
  const fork =
    against && (await depot.isCommit(commit)) && (await depot.mergeBase(commit, against));
  if (!fork) return null;
  const commits = await depot.listCommits({ heads: [commit], excluding: [fork.commit] });
  return {
    id: await nextId(ctx, 'change'),
    depot: info.name,
    branch: pull.branch,
    status: 'pending',
    commit,
    base: fork.commit,
    ...(fork.isMerged && { hasMergedBase: true }),
    description: pull.title,
    authorName: commits[0]?.author.name ?? '',
    authorEmail: commits[0]?.author.email ?? '',
    shelvedBy: null,
    time: pull.created,
    review: null,
    imported: true,
    ...(pull.state !== 'open' && { cleanedUp: true }),
    lineage: lineageOf(commits),
  };
}

interface Known {
  item: ImportedItem | null;
  review: Review | null;
  author: string;
  merger: string;
}

interface Planned {
  shelves: DepotWrite[];
  versions: NewVersion[];
  omissions: string[];
}

async function planVersions(
  ctx: Context,
  open: OpenDepot,
  pull: Pull,
  seen: Map<string, number>,
  known: Known,
): Promise<Planned> {
  const { item, review, author, merger } = known;
  const planned: Planned = { shelves: [], versions: [], omissions: [] };
  if (review && !review.pending) return planned;
  const hasOwnWork = review && headVersion(review).commit !== item?.facts?.head;
  if (hasOwnWork && headVersion(review).commit !== pull.head) {
    const isBehind = pull.head !== item?.facts?.head || pull.state === 'merged';
    return {
      ...planned,
      omissions: isBehind
        ? ['Its review has a newer version here, so its later commits were left out.']
        : [],
    };
  }

  const stored = review?.versions.map(({ commit }) => commit) ?? [];
  // Nothing older may become the newest version.
  const isCurrent = stored.at(-1) === pull.head;
  for (const [commit, time] of isCurrent ? [] : seen) {
    if (commit !== pull.head && stored.includes(commit)) continue;
    const change = await changeOf(ctx, open, pull, commit);
    if (!change && commit === pull.head)
      throw new LostCommits('It was left out: the host no longer has its commits.');
    if (!change) continue;
    planned.shelves.push(shelve({ ...change, shelvedBy: author, time }));
    planned.versions.push(await importedVersionOf(ctx, change, author, time));
  }
  if (!pull.merge) return planned;
  const landed = await findSubmitted(ctx, open.info.name, pull.merge.commit ?? pull.head);
  if (!landed) {
    planned.omissions.push('It was merged into a branch that is gone, so its review is archived.');
    return planned;
  }
  const proposed = planned.versions.at(-1) ?? (review && headVersion(review));
  const base =
    (proposed && (await baseOfSeries(open.depot, proposed, landed.commit))) ?? landed.base;
  planned.versions.push(
    await importedVersionOf(ctx, { ...landed, base }, merger, pull.closed ?? landed.time),
  );
  return planned;
}

/** Follows the host to another target branch, unless the review was given one here. */
async function followTarget({ ctx, depot }: Run, pull: Pull): Promise<void> {
  const item = await findItem(ctx, depot, pullKey(pull.number));
  const review = item?.id ? await ctx.db.reviews.findOne({ id: item.id }) : null;
  if (!review?.pending || review.branch === pull.branch || review.branch !== item?.facts?.branch)
    return;
  await retargetReview({ ...ctx, notify: 'silent' }, review.id, pull.branch).catch(
    (error: unknown) => {
      // The report tells of a review that is left on another branch.
      if (!(error instanceof Refusal)) throw error;
    },
  );
}

/** Returns the review's id, or null if that was obliterated here, and what was left out. */
export async function importReview(
  run: Run,
  pull: Pull,
  discussion: Discussion,
): Promise<{ id: number | null; omissions: string[] }> {
  const { ctx, depot: name } = run;
  const facts = await factsOf(run, pull, discussion.verdicts);
  const author = await accountOf(run, pull.author);
  const merger = pull.merge?.by ? await accountOf(run, pull.merge.by) : author;
  await followTarget(run, pull);

  return writeDepot(ctx, name, async (writer) => {
    const item = await findItem(ctx, name, pullKey(pull.number));
    const review = item?.id ? await ctx.db.reviews.findOne({ id: item.id }) : null;
    if (item?.id && !review) return { id: null, omissions: [] };

    const known = { item, review, author, merger };
    const { shelves, versions, omissions } = await planVersions(
      ctx,
      writer,
      { ...pull, branch: review?.branch ?? pull.branch },
      commitsSeen(pull, discussion),
      known,
    );
    if (review?.pending && review.branch !== pull.branch)
      omissions.push(`It is for "${pull.branch}" at the host, and for "${review.branch}" here.`);
    const id = review?.id ?? (await nextId(ctx, 'change'));
    const first = (review?.versions.length ?? 0) + 1;
    const moves = versions.map(({ commit }, index) => ({
      pointer: { kind: 'version', review: id, version: first + index } as const,
      from: null,
      to: commit,
    }));
    const source =
      pull.state === 'open' && pull.sourceBranch
        ? ({ kind: 'branch', name: pull.sourceBranch } as const)
        : null;
    const updated = Math.floor(Date.parse(pull.updated) / 1000);
    const basics = {
      id,
      depot: name,
      branch: pull.branch,
      source,
      author,
      created: pull.created,
      updated,
    };
    // One that is merged, but whose commit is not here, must not wait to be committed again.
    const after = {
      ...facts,
      state: facts.state === 'approved' ? 'archived' : facts.state,
      head: versions.length > 0 ? facts.head : (item?.facts?.head ?? facts.head),
    } as const;
    const data = { pull: pull.number, basics, versions, before: item?.facts, after };
    await writer.apply([...shelves, { moves, outcomes: [{ kind: 'pullImported', data }] }]);
    return { id, omissions };
  });
}
