// Which reviews a list holds, and in what order.

import { COMMIT_PREFIX } from '../../contracts/repositories/commit-ids.ts';
import type {
  KeywordField,
  ReviewCriteria,
  ReviewOrder,
  StateFilter,
} from '../../contracts/reviews/review-filters.ts';
import type { ReviewSummary, ReviewTab } from '../../contracts/reviews/reviews.ts';
import { withAnyAccents } from '../accents.ts';
import { givenCriteria, type Viewer } from './review-criteria.ts';
import { tabOf } from './reviews.ts';

/** The states that a review in each tab can have. */
export const TAB_STATES: Record<ReviewTab, readonly StateFilter[]> = {
  opened: ['needsReview', 'needsRevision', 'approved:isPending'],
  closed: ['approved:notPending', 'rejected', 'archived'],
};

export const USUAL_KEYWORD_FIELDS: readonly KeywordField[] = [
  'id',
  'changes',
  'author',
  'participants',
  'description',
];

/** One word of a search. Text fields must contain it, and number fields equal it. */
export interface SearchWord {
  text: string;
  /** A regular expression that matches the word with any accents, in JavaScript and in MongoDB alike. */
  pattern: string;
  /** What it reads as, such as 12 for `12` or `#12`. */
  number: number | null;
}

export function searchWords(keywords = ''): SearchWord[] {
  const words = keywords.split(/\s+/).filter(Boolean);
  return words.map((word) => ({
    text: word,
    pattern: withAnyAccents(word),
    number: /^#?\d{1,15}$/.test(word) ? Number(word.replace('#', '')) : null,
  }));
}

/** The words of a search that may be commit ids. Only the server knows which reviews have those. */
export function commitWords({ keywords, keywordsFields }: ReviewCriteria): string[] {
  const words = (keywordsFields ?? USUAL_KEYWORD_FIELDS).includes('changes')
    ? searchWords(keywords)
    : [];
  return words.map(({ text }) => text).filter((text) => COMMIT_PREFIX.test(text));
}

function valuesOf(review: ReviewSummary, field: KeywordField): (string | number)[] {
  if (field === 'pending') return [Number(review.pending)];
  if (field === 'projects') return Object.keys(review.projects);
  return [review[field] ?? []].flat();
}

function hasKeywords(review: ReviewSummary, criteria: ReviewCriteria): boolean {
  const fields = criteria.keywordsFields ?? USUAL_KEYWORD_FIELDS;
  const values = fields.flatMap((field) => valuesOf(review, field));
  return searchWords(criteria.keywords).every(({ pattern, number }) => {
    const word = new RegExp(pattern, 'iu');
    return values.some((value) =>
      typeof value === 'string' ? word.test(value) : value === number,
    );
  });
}

/** Whether a review belongs in a list that `viewer` has filtered. */
export function matchesReview(
  review: ReviewSummary,
  criteria: ReviewCriteria,
  viewer: Viewer,
): boolean {
  const meetsAll = givenCriteria(criteria).every(({ criterion, values }) =>
    values.some((value) => criterion.matches(review, value, viewer)),
  );
  const isInTab = !criteria.tab || criteria.tab === tabOf(review);
  return isInTab && meetsAll && hasKeywords(review, criteria);
}

type Sortable = Pick<ReviewSummary, 'id' | 'updated'>;

/** Newest first. Ids grow with time, so they are the order of creation and settle ties. */
export const REVIEW_ORDERS: Record<ReviewOrder, (a: Sortable, b: Sortable) => number> = {
  created: (a, b) => b.id - a.id,
  updated: (a, b) => b.updated - a.updated || b.id - a.id,
};

/** Whether each word of a search is somewhere in these texts, in any letter case. */
export function hasAllWords(texts: readonly string[], keywords = ''): boolean {
  const all = texts.join('\n').normalize('NFC');
  return searchWords(keywords.normalize('NFC')).every(({ pattern }) =>
    new RegExp(pattern, 'iu').test(all),
  );
}
