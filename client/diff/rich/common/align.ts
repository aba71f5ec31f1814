// Pairs the blocks, rows or cells of two sides. Each is in exactly one pair, and both keep their order.
import { diffArrays } from 'diff';
import type { CheckTime } from './budget.ts';
import type { Comparing, Pair, Segment } from './segments.ts';

/** With less in common, one was removed and another added. */
const MIN_LIKENESS = 0.34;
const MAX_UNMATCHED_KEYS = 1000;
/** Likeness is tried for every pair within this many items of each side. */
const WINDOW = 48;

export interface Matcher<Item> {
  /** Items with equal keys are paired first, if they are alike. */
  keyOf(item: Item, side: 'left' | 'right'): string;
  /** From 0 to 1. */
  likeness(left: Item, right: Item): number;
}

type Match = [left: number, right: number];
type Aligner<Item> = (lefts: readonly Item[], rights: readonly Item[]) => Pair<Item>[];

function unpaired<Item>(lefts: readonly Item[], rights: readonly Item[]): Pair<Item>[] {
  return [
    ...lefts.map((left) => ({ left, right: null })),
    ...rights.map((right) => ({ left: null, right })),
  ];
}

/** The matches as pairs, with what `between` makes of the items that they leave. */
function around<Item>(
  lefts: readonly Item[],
  rights: readonly Item[],
  matches: readonly Match[],
  between: Aligner<Item>,
): Pair<Item>[] {
  const pairs: Pair<Item>[] = [];
  let [doneLeft, doneRight] = [0, 0];
  for (const [left, right] of [...matches, [lefts.length, rights.length] as const]) {
    const [before, after] = [lefts.slice(doneLeft, left), rights.slice(doneRight, right)];
    const fill = before.length > 0 && after.length > 0 ? between : unpaired;
    for (const pair of fill(before, after)) pairs.push(pair);
    if (left < lefts.length)
      pairs.push({ left: lefts[left] ?? null, right: rights[right] ?? null });
    [doneLeft, doneRight] = [left + 1, right + 1];
  }
  return pairs;
}

/** The matches with the greatest sum of likeness. */
function likestMatches<Item>(lefts: Item[], rights: Item[], { likeness }: Matcher<Item>): Match[] {
  const width = rights.length + 1;
  const sums = new Float64Array((lefts.length + 1) * width);
  const best = (left: number, right: number): number => sums[left * width + right] ?? 0;
  for (let left = lefts.length - 1; left >= 0; left--) {
    for (let right = rights.length - 1; right >= 0; right--) {
      const alike = likeness(lefts[left] as Item, rights[right] as Item);
      const paired = alike < MIN_LIKENESS ? 0 : alike + best(left + 1, right + 1);
      sums[left * width + right] = Math.max(paired, best(left + 1, right), best(left, right + 1));
    }
  }
  const matches: Match[] = [];
  for (let left = 0, right = 0; best(left, right) > 0; ) {
    if (best(left, right) === best(left + 1, right)) left++;
    else if (best(left, right) === best(left, right + 1)) right++;
    else matches.push([left++, right++]);
  }
  return matches;
}

function matchesByLikeness<Item>(
  lefts: readonly Item[],
  rights: readonly Item[],
  matcher: Matcher<Item>,
  checkTime: CheckTime,
): Match[] {
  const matches: Match[] = [];
  for (let left = 0, right = 0; left < lefts.length && right < rights.length; ) {
    checkTime();
    const [before, after] = [lefts.slice(left, left + WINDOW), rights.slice(right, right + WINDOW)];
    // Those near the window's end may have a better match beyond it.
    const found = likestMatches(before, after, matcher).slice(0, WINDOW / 2);
    for (const match of found) matches.push([left + match[0], right + match[1]]);
    const [lastLeft, lastRight] = found.at(-1) ?? [WINDOW - 1, WINDOW - 1];
    left += lastLeft + 1;
    right += lastRight + 1;
  }
  return matches;
}

function matchesByKey<Item>(
  lefts: readonly Item[],
  rights: readonly Item[],
  { keyOf, likeness }: Matcher<Item>,
): Match[] {
  const parts = diffArrays(
    lefts.map((item) => keyOf(item, 'left')),
    rights.map((item) => keyOf(item, 'right')),
    { maxEditLength: MAX_UNMATCHED_KEYS },
  );
  const matches: Match[] = [];
  let [left, right] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    if (removed) left += count;
    else if (added) right += count;
    else for (let nth = 0; nth < count; nth++) matches.push([left++, right++]);
  }
  return matches.filter(
    ([one, other]) => likeness(lefts[one] as Item, rights[other] as Item) >= MIN_LIKENESS,
  );
}

export function align<Item>(
  lefts: readonly Item[],
  rights: readonly Item[],
  matcher: Matcher<Item>,
  checkTime: CheckTime,
): Pair<Item>[] {
  checkTime();
  return around(lefts, rights, matchesByKey(lefts, rights, matcher), (before, after) =>
    around(before, after, matchesByLikeness(before, after, matcher, checkTime), unpaired),
  );
}

/** The same for parts of a source. What Git found unchanged is paired as in the source view. */
export function alignSegments<Item extends Segment>(
  { left, right }: Pair<readonly Item[]>,
  matcher: Matcher<Item>,
  { lines, checkTime }: Comparing,
): Pair<Item>[] {
  const [lefts, rights] = [left ?? [], right ?? []];
  const rightLineOf = new Map(lines.map((line) => [line.left, line.right]));
  const startingAt = new Map(rights.map(({ first }, at) => [first, at]));
  const matches: Match[] = [];
  lefts.forEach(({ first, text }, at) => {
    const twin = startingAt.get(rightLineOf.get(first) ?? 0) ?? -1;
    if (rights[twin]?.text === text && twin > (matches.at(-1)?.[1] ?? -1)) matches.push([at, twin]);
  });
  return around(lefts, rights, matches, (before, after) =>
    align(before, after, matcher, checkTime),
  );
}

/** Chinese and Japanese have no spaces, so there each character counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu;

/** Gives a function for the share of words that two texts have in common. */
export function wordLikeness(): (left: string, right: string) => number {
  const cache = new Map<string, Set<string>>();
  function wordsOf(text: string): Set<string> {
    const words = cache.get(text) ?? new Set(text.match(WORD));
    cache.set(text, words);
    return words;
  }
  return (left, right) => {
    if (left === right) return 1;
    const [before, after] = [wordsOf(left), wordsOf(right)];
    let shared = 0;
    for (const word of before) if (after.has(word)) shared++;
    return shared && (2 * shared) / (before.size + after.size);
  };
}
