// Reads the index at a cost that does not grow with it: it follows the rarest term from the newest
// entry back, for a bounded number of entries. `Table` has no hints, so this uses the driver.
import type { Collection } from 'mongodb';
import { BY_TERM, type SearchEntry } from '../../../models/db/schemas/search.ts';
import { visibleTo } from '../../access/visibility.ts';
import type { Context } from '../../core/context.ts';

/** How many entries of one term are read at most. */
export const DEPTH = 5000;
/** How many terms are tried for the rarest. */
const MAX_PROBES = 6;

type Kind = SearchEntry['kind'];

interface Lead {
  term: string;
  /** The id of the first entry that lies too deep, or 0 if none does. */
  horizon: number;
}

function entriesOf(ctx: Context): Collection<SearchEntry> {
  return ctx.app.database.native.collection('searchEntries');
}

/** Counts keys of the index, and reads no entry. */
async function probe(ctx: Context, kind: Kind, term: string): Promise<Lead> {
  const beyond = await entriesOf(ctx).findOne(
    { kind, terms: term },
    { hint: BY_TERM, sort: { id: -1 }, skip: DEPTH, projection: { _id: 0, id: 1 } },
  );
  return { term, horizon: beyond?.id ?? 0 };
}

/** The ids of the visible entries under `lead` that have all of `terms`, newest first. */
async function follow(
  ctx: Context,
  { kind, lead, terms }: { kind: Kind; lead: string; terms: readonly string[] },
  limit: number,
): Promise<number[]> {
  const pipeline = [
    { $match: { kind, terms: lead } },
    { $sort: { id: -1 } },
    { $limit: DEPTH },
    { $match: { terms: { $all: terms }, ...visibleTo(ctx.actor) } },
    { $limit: limit },
    { $project: { _id: 0, id: 1 } },
  ];
  const found = await entriesOf(ctx)
    .aggregate<{ id: number }>(pipeline, { hint: BY_TERM })
    .toArray();
  return found.map(({ id }) => id);
}

/** To admit to unread entries of a term that the viewer never meets would tell of hidden text. */
async function meetsAll(ctx: Context, kind: Kind, leads: readonly Lead[]): Promise<boolean> {
  const found = await Promise.all(
    leads.map(({ term }) => follow(ctx, { kind, lead: term, terms: [term] }, 1)),
  );
  return found.every((ids) => ids.length > 0);
}

/** The newest entries with all of the terms. `partial` if there may be more that it did not reach. */
export async function lookUp(
  ctx: Context,
  kind: Kind,
  terms: readonly string[],
  limit: number,
): Promise<{ ids: number[]; partial: boolean }> {
  const longest = [...terms].sort((a, b) => b.length - a.length).slice(0, MAX_PROBES);
  const leads = await Promise.all(longest.map((term) => probe(ctx, kind, term)));
  const [rarest] = leads.sort((a, b) => a.horizon - b.horizon);
  if (!rarest) return { ids: [], partial: false };

  const ids = await follow(ctx, { kind, lead: rarest.term, terms }, limit);
  const ranOut = ids.length < limit && rarest.horizon > 0;
  return { ids, partial: ranOut && (await meetsAll(ctx, kind, leads)) };
}
