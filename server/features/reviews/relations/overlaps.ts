// The other open reviews that a review would conflict with. It is worked out only when asked.
import { LRUCache } from 'lru-cache';
import type { MergeConflicts } from '../../../../models/contracts/reviews/readiness.ts';
import type { Overlaps } from '../../../../models/contracts/reviews/relations.ts';
import type { Review, Version } from '../../../../models/contracts/reviews/reviews.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import {
  pathsOverlap,
  summarizeConflicts,
} from '../../../../models/rules/reviews/merge-conflicts.ts';
import { headVersion, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import type { Depot } from '../../../depot/depot.ts';
import { IN_TAB, loadReview } from '../reviews/index.ts';

/** How many of the reviews that touch the same files are merged with it, newest first. */
const MAX_MERGED = 20;
const TITLE_LENGTH = 200;

interface Span {
  base: string;
  commit: string;
}

// Both are keyed by commit ids, so they never go stale.
const pathCache = new LRUCache<string, ReadonlySet<string>>({
  maxSize: 200_000,
  sizeCalculation: (paths) => paths.size + 1,
});
const conflictCache = new LRUCache<string, MergeConflicts>({ max: 20_000 });

function keyOf({ base, commit }: Span): string {
  return `${base} ${commit}`;
}

function headSpan(versions: readonly Version[]): Span[] {
  const { base, commit } = headVersion({ versions });
  return base === null ? [] : [{ base, commit }];
}

/** One Git process lists the paths of all that are not cached. */
async function pathsOf(depot: Depot, spans: readonly Span[]): Promise<ReadonlySet<string>[]> {
  const known = spans.map((span) => pathCache.get(keyOf(span)));
  const listed = (await depot.pathsOf(spans.filter((_, index) => !known[index]))).values();
  return spans.map((span, index) => {
    const paths = known[index] ?? new Set(listed.next().value);
    pathCache.set(keyOf(span), paths);
    return paths;
  });
}

/** Where `second` conflicts once `first` is on its base. Null if `first` does not apply there. */
async function conflictsAfter(depot: Depot, first: Span, second: Span): Promise<string[] | null> {
  let onto = first.commit;
  if (first.base !== second.base) {
    const moved = await depot.merge({ base: first.base, onto: second.base, change: first.commit });
    if ('conflicts' in moved) return null;
    onto = moved.tree;
  }
  const merged = await depot.merge({ base: second.base, onto, change: second.commit });
  return 'conflicts' in merged ? merged.conflicts : [];
}

/** If neither applies to the other's base, one conflicts with the branch, and says that instead. */
async function conflictsBetween(depot: Depot, one: Span, other: Span): Promise<MergeConflicts> {
  const [first, second] = keyOf(one) < keyOf(other) ? [one, other] : [other, one];
  const key = `${keyOf(first)} ${keyOf(second)}`;
  const conflicts =
    conflictCache.get(key) ??
    summarizeConflicts(
      (await conflictsAfter(depot, first, second)) ??
        (await conflictsAfter(depot, second, first)) ??
        [],
    );
  conflictCache.set(key, conflicts);
  return conflicts;
}

/** Hidden reviews are left out from the start, so that no count or limit betrays one. */
function othersOf({ actor }: Context, { id, depot, branch, stack, parent }: Review): object {
  return {
    $and: [{ depot, branch, pending: true, ...IN_TAB.opened }, visibleTo(actor)],
    id: { $nin: [id, parent?.id ?? id] },
    'parent.id': { $ne: id },
    ...(stack && { 'stack.id': { $ne: stack.id } }),
  };
}

export async function findOverlaps(ctx: Context, id: number): Promise<Overlaps> {
  const review = await loadReview(ctx, id);
  const [own] = headSpan(review.versions);
  if (!own || !review.pending || tabOf(review) === 'closed') return { reviews: [], unchecked: 0 };

  const depot = ctx.app.depots.open(review.depot);
  const others = othersOf(ctx, review);
  const hint = { depot: 1, branch: 1, tab: 1 } as const;
  const spans = (
    await ctx.db.reviews.pluck('versions', others, { hint, sort: { id: -1 } })
  ).flatMap(headSpan);
  const [ownPaths = new Set<string>(), ...paths] = await pathsOf(depot, [own, ...spans]);
  const near = spans.filter((_, index) => pathsOverlap(ownPaths, paths[index] ?? new Set()));

  const found = new Map<string, MergeConflicts>();
  for (const span of near.slice(0, MAX_MERGED)) {
    // One merge at a time in each depot, however many pages ask.
    const conflicts = await ctx.app.mutex.run(`overlaps ${review.depot}`, () =>
      conflictsBetween(depot, own, span),
    );
    if (conflicts.count > 0) found.set(span.commit, conflicts);
  }
  const filter = { ...others, 'versions.commit': { $in: [...found.keys()] } };
  const conflicting = found.size > 0 ? await ctx.db.reviews.find(filter, { sort: { id: -1 } }) : [];
  return {
    reviews: conflicting.flatMap((other) => {
      const conflicts = found.get(headVersion(other).commit);
      const title = truncate(splitDescription(other.description).title, TITLE_LENGTH);
      return conflicts ? { id: other.id, title, conflicts } : [];
    }),
    unchecked: Math.max(0, near.length - MAX_MERGED),
  };
}
