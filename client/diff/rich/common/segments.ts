import type { FileDiff } from '../../../../models/contracts/repositories/diffs.ts';
import {
  type DiffLine,
  type Side,
  textOf,
} from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { type CheckTime, Unfit } from './budget.ts';

export const SIDES = ['left', 'right'] as const;

/** Lines of one side's source, from 1, both included. */
export interface Lines {
  first: number;
  last: number;
}

/** A block, a row or a cell, with its source. */
export interface Segment extends Lines {
  text: string;
}

/** One thing before and after. A side is null where it was added or removed. */
export type Pair<Item> = Record<Side, Item | null>;

/** `minor` is folded, and counted on its fold. */
export type Change = 'none' | 'minor' | 'major';

/** What each format compares. */
export interface Comparing {
  diff: FileDiff;
  lines: readonly DiffLine[];
  checkTime: CheckTime;
}

export function mapPair<From, To>(
  pair: Pair<From>,
  map: (item: From, side: Side) => To | null,
): Pair<To> {
  const { left, right } = pair;
  return {
    left: left === null ? null : map(left, 'left'),
    right: right === null ? null : map(right, 'right'),
  };
}

/** An empty side counts as absent. */
export function textsOf(diff: FileDiff, maxLength: number): Pair<string> {
  const [left, right] = [textOf(diff.left), textOf(diff.right)];
  if (Math.max(left.length, right.length) > maxLength) throw new Unfit('size');
  return { left: left || null, right: right || null };
}

/** Gives the line that an offset is on. As in Git, only LF ends one. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

/**
 * How many changed lines lie in none of the changed pairs. The blank lines that come and go with
 * a whole block are not counted.
 */
export function countUndrawn(lines: readonly DiffLine[], changed: readonly Pair<Lines>[]): number {
  const pairAt = { left: new Map<number, Pair<Lines>>(), right: new Map<number, Pair<Lines>>() };
  for (const pair of changed) {
    mapPair(pair, ({ first, last }, side) => {
      for (let line = first; line <= last; line++) pairAt[side].set(line, pair);
    });
  }
  const pairOf = ({ left, right }: DiffLine): Pair<Lines> | undefined =>
    right ? pairAt.right.get(right) : pairAt.left.get(left ?? 0);
  const edited = lines.filter(({ kind }) => kind !== 'context');
  const withWholeBlock = new Set(
    edited.flatMap((line) => {
      const pair = pairOf(line);
      return pair && !(pair.left && pair.right) ? [line.edit] : [];
    }),
  );
  return edited.filter(
    (line) => !pairOf(line) && !(line.text === '' && withWholeBlock.has(line.edit)),
  ).length;
}
