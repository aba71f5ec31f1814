// Chooses the index scan for a list. MongoDB's planner caches one plan for each shape of query, but
// the best plan depends on the values: a busy author or a rare one, a common word or none.

import type { Filter } from 'mongodb';
import type {
  KeywordField,
  ReviewFilter,
  ReviewOrder,
} from '../../../../../models/contracts/reviews/review-filters.ts';
import { type Review, ReviewTab } from '../../../../../models/contracts/reviews/reviews.ts';
import { BY_FACET, BY_GRAM } from '../../../../../models/db/schemas/reviews.ts';
import type { Hint } from '../../../../../models/db/table.ts';
import { ANY_REVIEW, givenCriteria } from '../../../../../models/rules/reviews/review-criteria.ts';
import {
  searchWords,
  TAB_STATES,
  USUAL_KEYWORD_FIELDS,
} from '../../../../../models/rules/reviews/review-filter.ts';
import {
  type Gram,
  gramsFor,
  numberGram,
  withFacets,
} from '../../../../../models/rules/reviews/review-keys.ts';
import type { Context } from '../../../../core/context.ts';
import type { ReviewsByCommit } from '../commit-lookup.ts';
import { viewerOf } from './matching.ts';

/** How many index keys are sampled to estimate a scan's selectivity. */
const SAMPLE = 300;
/** Sorting this many reviews is faster than scanning a million for a page of them. */
const SORTABLE = 2000;
const MAX_GRAM_SCANS = 6;

/** A part of an index that holds every review of a list, among others. */
export interface IndexScan {
  query: Filter<Review>;
  /** The index that gives it in each order, where there is one. */
  ordered: Partial<Record<ReviewOrder, Hint>>;
  hint: Hint;
}

export interface IndexScans {
  rarest: IndexScan;
  /** The most selective scan that is ordered, or short enough to sort. */
  forPage: IndexScan;
  /** The most selective scan that has both orders. */
  byFacet: IndexScan;
}

const BY_ID: IndexScan = { query: {}, ordered: {}, hint: { id: 1 } };

function tabsOf({ tab, state }: ReviewFilter): ReviewTab[] {
  const holds = (one: ReviewTab): boolean =>
    state?.some((wanted) => TAB_STATES[one].some((held) => held.startsWith(wanted))) ?? true;
  return (tab ? [tab] : ReviewTab.options).filter(holds);
}

function facetScan(facets: string[], tabs: ReviewTab[]): IndexScan {
  return { query: withFacets(facets, tabs), ordered: BY_FACET, hint: BY_FACET.created };
}

function gramScan(grams: Gram[], tabs: ReviewTab[]): IndexScan {
  const isOrdered = grams.every((gram) => typeof gram === 'string');
  return {
    query: { grams: { $in: grams }, tab: { $in: tabs } },
    ordered: isOrdered ? { created: BY_GRAM } : {},
    hint: BY_GRAM,
  };
}

function facetsOf({ actor }: Context, filter: ReviewFilter): string[][] {
  return givenCriteria(filter).map(({ criterion, values }) =>
    values.flatMap((value) => criterion.facets(value, viewerOf(actor))),
  );
}

function gramsOf(
  { keywords, keywordsFields = [], change }: ReviewFilter,
  byCommit: ReviewsByCommit,
): Gram[][] {
  const hasGrams = (field: KeywordField): boolean => USUAL_KEYWORD_FIELDS.includes(field);
  const words = keywordsFields.every(hasGrams) ? searchWords(keywords) : [];
  const longestFirst = words.sort((a, b) => b.text.length - a.text.length);
  const ofWords = longestFirst
    .flatMap((word) => {
      const holders = (byCommit.get(word.text) ?? []).map(numberGram);
      return gramsFor(word).map((grams) => [...grams, ...holders]);
    })
    .slice(0, MAX_GRAM_SCANS);
  return change ? [change.map(numberGram)] : ofWords;
}

interface Probed extends IndexScan {
  /** It is short enough to be read whole. */
  isShort: boolean;
  /** The id at the end of the sample. The lower it is, the more selective the scan. */
  horizon: number;
}

/** Reads keys of the index, and no review. */
async function idAt({ db }: Context, scan: IndexScan, skip: number): Promise<number | undefined> {
  const sort = scan.ordered.created && ({ id: -1 } as const);
  const [id] = await db.reviews.pluck('id', scan.query, { hint: scan.hint, sort, skip, limit: 1 });
  return id;
}

/** The id above which a scan has `depth` reviews. It is 0 if the scan is shorter, or has no order. */
export async function horizonOf(ctx: Context, scan: IndexScan, depth: number): Promise<number> {
  return scan.ordered.created ? ((await idAt(ctx, scan, depth)) ?? 0) : 0;
}

async function probe(ctx: Context, scan: IndexScan): Promise<Probed> {
  const { ordered } = scan;
  const sampled = await idAt(ctx, scan, SAMPLE);
  if (sampled === undefined) return { ...scan, isShort: true, horizon: 0 };
  const isShort = !ordered.created && (await idAt(ctx, scan, SORTABLE)) === undefined;
  return { ...scan, isShort, horizon: ordered.created ? sampled : Number.MAX_SAFE_INTEGER };
}

async function rarestFirst(
  ctx: Context,
  scans: IndexScan[],
): Promise<(IndexScan & Partial<Probed>)[]> {
  if (scans.length === 1 && scans[0]?.ordered.created) return scans;
  const probed = await Promise.all(scans.map((scan) => probe(ctx, scan)));
  return probed.sort((a, b) => a.horizon - b.horizon);
}

export async function chooseScans(
  ctx: Context,
  filter: ReviewFilter,
  byCommit: ReviewsByCommit,
): Promise<IndexScans> {
  if (filter.ids) return { rarest: BY_ID, forPage: BY_ID, byFacet: BY_ID };

  const tabs = tabsOf(filter);
  const ranked = await rarestFirst(ctx, [
    ...facetsOf(ctx, filter).map((facets) => facetScan(facets, tabs)),
    ...gramsOf(filter, byCommit).map((grams) => gramScan(grams, tabs)),
  ]);
  const whole = facetScan([ANY_REVIEW], tabs);
  return {
    rarest: ranked[0] ?? whole,
    forPage: ranked.find(({ isShort, ordered }) => isShort || ordered.created) ?? whole,
    byFacet: ranked.find(({ ordered }) => ordered.updated) ?? whole,
  };
}
