// The keys that are stored with a review, so that a list reads only reviews that may belong in it.

import type { Review, ReviewTab } from '../../contracts/reviews/reviews.ts';
import { literally, withoutAccents } from '../accents.ts';
import { ANY_REVIEW, CRITERIA } from './review-criteria.ts';
import type { SearchWord } from './review-filter.ts';
import { tabOf } from './reviews.ts';

export interface ReviewKeys {
  tab: ReviewTab;
  /** One for each value of a filter that the review meets. */
  facets: string[];
  /** What keywords are looked up by: each run of a few characters in its texts, and its numbers. */
  grams: string[];
}

const STORED = Object.values(CRITERIA).flatMap(({ stored }) => stored ?? []);

/** The fields of a review that its keys are made from. */
export const KEY_SOURCES: readonly string[] = [
  ...['id', 'pending', 'description', 'versions'],
  ...STORED.flatMap(({ fields }) => fields),
];

/** A query for the reviews in these tabs that have any of these facets. */
export function withFacets(facets: readonly string[], tabs: readonly ReviewTab[]): object {
  return { facets: { $in: facets }, tab: { $in: tabs } };
}

/** A pattern stands for all the grams that it matches. */
export type Gram = string | RegExp;

const GRAM_LENGTH = 4;

/** Each is an index key, written inside a command's transaction. */
export const MAX_GRAMS = 2000;

// No other gram has a space.
const TOO_LONG = ' long';

export function numberGram(number: number): string {
  return ` ${number}`;
}

/** So that all forms of a letter are equal: é and E, or σ, ς and Σ. */
function fold(text: string): string {
  return withoutAccents(text).toUpperCase();
}

/** A word's last grams are shorter, so that every part of it begins one. */
function gramsIn(text: string): string[] {
  const grams = new Set<string>();
  for (const [word] of fold(text).matchAll(/\S+/g)) {
    const letters = [...word];
    for (let at = 0; at < letters.length; at += 1) {
      grams.add(letters.slice(at, at + GRAM_LENGTH).join(''));
      if (grams.size > MAX_GRAMS) return [TOO_LONG];
    }
  }
  return [...grams];
}

export function keysOf(review: Review): ReviewKeys {
  const { id, author, description, versions } = review;
  const people = review.participants.map((participant) => participant.id);
  const changes = versions.flatMap(({ change, source }) => [change, source ?? change]);
  return {
    tab: tabOf(review),
    facets: [ANY_REVIEW, ...STORED.flatMap(({ facets }) => facets(review))],
    grams: [
      ...gramsIn([description, author, ...people].join(' ')),
      ...[...new Set([id, ...changes])].map(numberGram),
    ],
  };
}

/** A review that contains the word has at least one gram from each of these lists. */
export function gramsFor({ text, number }: SearchWord): Gram[][] {
  const letters = [...fold(text)];
  const always = number === null ? [TOO_LONG] : [TOO_LONG, numberGram(number)];
  if (letters.length < GRAM_LENGTH) return [[new RegExp(`^${literally(fold(text))}`), ...always]];

  const last = letters.length - GRAM_LENGTH;
  const starts = new Set([0, last, Math.floor(last / 2)]);
  return [...starts].map((at) => [letters.slice(at, at + GRAM_LENGTH).join(''), ...always]);
}
