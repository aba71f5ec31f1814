import type { RefQuery, RefRow } from '../../../../models/contracts/landing/refs.ts';
import { hasAllWords } from '../../../../models/rules/reviews/review-filter.ts';
import { PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { lastChangeSummaries, openDepot } from '../../repositories/index.ts';
import { findFollowers } from '../../reviews/index.ts';

/** Each branch that has not been compared yet takes a Git process. */
const MAX_ROWS = 100;

const collator = new Intl.Collator('en', { numeric: true });

/** The collator takes `v01` and `v1` for the same, and a page must not skip one of them. */
function byName(a: string, b: string): number {
  return collator.compare(a, b) || Number(a > b) - Number(a < b);
}

export async function listRefs(ctx: Context, name: string, query: RefQuery): Promise<RefRow[]> {
  const { kind, keywords, after, max = PAGE_SIZE } = query;
  const { info, depot } = await openDepot(ctx, name);
  const isTag = kind === 'tag';
  const all = await (isTag ? depot.tags() : depot.branches());
  const rank = (branch: string): number => Number(branch !== info.defaultBranch);
  const order = (a: string, b: string): number =>
    isTag ? byName(b, a) : rank(a) - rank(b) || byName(a, b);
  const page = [...all]
    .filter(([one]) => hasAllWords([one], keywords) && (!after || order(after, one) < 0))
    .sort(([a], [b]) => order(a, b))
    .slice(0, Math.min(max, MAX_ROWS));

  const stamps = await lastChangeSummaries(ctx, { depot: info.name }, new Map(page).values());
  const heads = isTag ? [] : page.map(([branch, commit]) => ({ branch, commit }));
  const followers = (await findFollowers(ctx, info.name, heads)).filter(([review]) =>
    can(ctx.actor, 'review.view', review),
  );
  const base = isTag ? undefined : all.get(info.defaultBranch);
  const rows: RefRow[] = [];
  for (const [one, commit] of page) {
    rows.push({
      name: one,
      commit,
      last: stamps.get(commit) ?? null,
      divergence: base && rank(one) > 0 ? await depot.divergence(base, commit) : null,
      reviews: followers.flatMap(([{ id }, side]) => (side.name === one ? id : [])),
    });
  }
  return rows;
}
