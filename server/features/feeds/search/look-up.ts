// Reads the index at a cost that does not grow with it: it follows the rarest term from the newest
// entry back, until it has enough or has read a bounded number of entries.
import { BY_TERM, type SearchEntry } from '../../../../models/db/schemas/feeds.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';

/** The most entries of one term that are read. */
export const DEPTH = 5000;
/** How many entries each step reads. Most searches end after the first. */
const STEPS = [200, 1000, DEPTH];
/** How many terms are sampled to find the rarest. */
const MAX_PROBES = 6;

const NEWEST_FIRST = { hint: BY_TERM, sort: { id: -1 } } as const;

type Kind = SearchEntry['kind'];

interface IndexScan {
  term: string;
  /** The id of the term's first entry beyond the depth, or 0 if it has no more. */
  horizon: number;
}

interface Found {
  ids: number[];
  /** There may be more, beyond what was read. */
  partial: boolean;
}

/** Counts keys of the index, and reads no entry. */
async function probe({ db }: Context, kind: Kind, term: string, skip: number): Promise<IndexScan> {
  const options = { ...NEWEST_FIRST, skip, limit: 1 };
  const [horizon = 0] = await db.searchEntries.pluck('id', { kind, terms: term }, options);
  return { term, horizon };
}

/** Each step scans the rarest term: the one whose entries reach furthest back. */
async function follow(
  ctx: Context,
  { kind, leads, terms }: { kind: Kind; leads: readonly string[]; terms: readonly string[] },
  limit: number,
): Promise<Found> {
  // An expression, so that MongoDB cannot use another term for the index scan.
  const hasAll = { $expr: { $and: terms.map((term) => ({ $in: [term, '$terms'] })) } };
  const ids: number[] = [];
  let reached = Number.MAX_SAFE_INTEGER;
  for (const depth of STEPS) {
    const probed = await Promise.all(leads.map((term) => probe(ctx, kind, term, depth)));
    const { term, horizon } = probed.reduce((a, b) => (b.horizon < a.horizon ? b : a));
    const unread = { kind, terms: term, id: { $gt: horizon, $lte: reached } };
    const query = { ...unread, ...hasAll, ...visibleTo(ctx.actor) };
    const options = { ...NEWEST_FIRST, limit: limit - ids.length };
    ids.push(...(await ctx.db.searchEntries.pluck('id', query, options)));
    if (ids.length === limit || horizon === 0) return { ids, partial: false };
    reached = horizon;
  }
  return { ids, partial: true };
}

/**
 * Whether the viewer can see each term somewhere. Otherwise "there may be more" would reveal that
 * hidden text has it.
 */
async function meetsAll(ctx: Context, kind: Kind, leads: readonly string[]): Promise<boolean> {
  const found = await Promise.all(
    leads.map((term) => follow(ctx, { kind, leads: [term], terms: [term] }, 1)),
  );
  return found.every(({ ids }) => ids.length > 0);
}

/** The newest visible entries with all of the terms. */
export async function lookUp(
  ctx: Context,
  kind: Kind,
  terms: readonly string[],
  limit: number,
): Promise<Found> {
  const leads = [...terms].sort((a, b) => b.length - a.length).slice(0, MAX_PROBES);
  if (leads.length === 0) return { ids: [], partial: false };
  const { ids, partial } = await follow(ctx, { kind, leads, terms }, limit);
  return { ids, partial: partial && (await meetsAll(ctx, kind, leads)) };
}
