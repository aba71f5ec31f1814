// The branches and tags that have a change, as itself or as a cherry-pick.
import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Holders, Releases } from '../../../../models/contracts/reviews/relations.ts';
import { copiedCommits } from '../../../../models/rules/reviews/cherry-picks.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import type { Depot, Holder } from '../../../depot/depot.ts';
import type { Original } from '../rework/index.ts';

const MAX_LISTED = 50;
const MAX_MENTIONS = 100;

/** A change of more commits is recognised only where it was copied as a whole. */
const MAX_PARTS = 100;

const cache = new LRUCache<string, Releases>({ max: 500 });

/** The ids by which a copy's message can name a change. */
interface Names {
  /** The commits that it is made of. A branch needs copies of them all. */
  parts: string[];
  /** A copy of one of these has all of it. */
  wholes: string[];
  /** So has a copy of a range that ends at one of these. */
  rangeEnds: string[];
}

async function namesOf(ctx: Context, depot: Depot, original: Original): Promise<Names> {
  const { base, commit, review: id } = original;
  const range = { heads: [commit], excluding: base ? [base] : [] };
  const isLong = (await depot.countCommits(range)) > MAX_PARTS;
  const commits = isLong ? [] : await depot.listCommits(range);
  const parts = commits.filter(({ parents }) => parents.length < 2).map((one) => one.id);
  // A merge is copied for all that it brought to its first parent.
  const isMerge = (commits.at(-1)?.parents.length ?? 0) > 1;
  const names: Names = { parts, wholes: isMerge ? [commit] : [], rangeEnds: [commit] };

  // Only commits that anyone can read are searched, so a private review gives nothing away.
  const review = id === null ? null : await ctx.db.reviews.findOne({ id, pending: false });
  if (!review) return names;
  const landed = headVersion(review);
  const span = { heads: [landed.commit], excluding: landed.base ? [landed.base] : [] };
  if (landed.commit !== commit && (await depot.countCommits(span)) <= MAX_PARTS) {
    const all = await depot.listCommits(span);
    const isMerged = (all.at(-1)?.parents.length ?? 0) > 1;
    if (all.some((one) => one.id === commit))
      names[isMerged ? 'wholes' : 'rangeEnds'].push(landed.commit);
  }
  // Before a squash or a rebase, its one commit had another id.
  const reviewed = review.versions.at(-2);
  if (landed.commit === commit && reviewed?.pending && reviewed.commitCount === 1) {
    names.wholes.push(reviewed.commit);
  }
  return names;
}

function keyOf({ kind, name }: Holder): string {
  return `${kind} ${name}`;
}

/** The branches and tags that have copies of the whole change. */
async function holdersOfCopies(depot: Depot, { base }: Original, names: Names): Promise<Holder[]> {
  const { parts, wholes, rangeEnds } = names;
  const words = [...new Set([...parts, ...wholes, ...rangeEnds])];
  const search = { excluding: base ? [base] : [], max: MAX_MENTIONS };
  const found = new Map<string, { holder: Holder; parts: Set<string>; hasWhole: boolean }>();
  for (const { id, message } of await depot.commitsMentioning(words, search)) {
    const copied = copiedCommits(message);
    const hasWhole = copied.some(
      ({ commit, isRange }) => wholes.includes(commit) || (isRange && rangeEnds.includes(commit)),
    );
    const copiedParts = parts.filter((part) => copied.some(({ commit }) => commit === part));
    if (!hasWhole && copiedParts.length === 0) continue;
    for (const holder of await depot.holdersOf(id)) {
      const known = found.get(keyOf(holder));
      found.set(keyOf(holder), {
        holder,
        parts: new Set([...(known?.parts ?? []), ...copiedParts]),
        hasWhole: hasWhole || Boolean(known?.hasWhole),
      });
    }
  }
  return [...found.values()].flatMap((one) =>
    one.hasWhole || one.parts.size === parts.length ? one.holder : [],
  );
}

function listed(holders: readonly (Holder & { isCopy: boolean })[]): Holders {
  const first = holders.slice(0, MAX_LISTED).map(({ name, isCopy }) => ({ name, isCopy }));
  return { first, count: holders.length };
}

async function search(ctx: Context, depot: Depot, original: Original): Promise<Releases> {
  const own = await depot.holdersOf(original.commit);
  const copies = await holdersOfCopies(depot, original, await namesOf(ctx, depot, original));
  const owned = new Set(own.map(keyOf));
  const all = [
    ...copies.filter((one) => !owned.has(keyOf(one))).map((one) => ({ ...one, isCopy: true })),
    ...own.map((one) => ({ ...one, isCopy: false })),
  ];
  // Every topic branch made since has it too, so those come last.
  const isOwn = ({ name }: Holder): number => Number(name === original.branch);
  return {
    branches: listed(
      all.filter(({ kind }) => kind === 'branch').sort((a, b) => isOwn(b) - isOwn(a)),
    ),
    tags: listed(all.filter(({ kind }) => kind === 'tag').sort((a, b) => a.time - b.time)),
  };
}

/** One search runs at a time in each depot, and its answer holds until a branch or tag moves. */
export function findReleases(ctx: Context, original: Original): Promise<Releases> {
  const { depot: name, base, commit, branch, review } = original;
  const depot = ctx.app.depots.open(name);
  return ctx.app.mutex.run(`releases ${name}`, async () => {
    const state = [
      name,
      base,
      commit,
      branch,
      review,
      [...(await depot.branches())],
      [...(await depot.tags())],
    ];
    const key = createHash('sha256').update(JSON.stringify(state)).digest('hex');
    const releases = cache.get(key) ?? (await search(ctx, depot, original));
    cache.set(key, releases);
    return releases;
  });
}
