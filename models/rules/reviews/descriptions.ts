import type { AddMode } from '../../contracts/reviews/reviews.ts';
import { withTrailers } from './trailers.ts';

export type Keyword =
  | { kind: 'wip' }
  | { kind: 'request' }
  /** With no `mode`, the review's last one holds. */
  | { kind: 'update'; review: number; mode?: AddMode };

const MODES = ['append', 'replace'] as const;
const WIP = /(?<=^|[\s(])#wip(?=[.,!?:;)]*(?:\s|$))/i;
const HASH_KEYWORD =
  /(?<=^|[\s(])#(?:review|(?:review|replace|append)-(\d+))(?=[.,!?:;)]*(?:\s|$))/i;
const BRACKET_KEYWORD = /^\[review(?:-(\d+))?\]|\[review(?:-(\d+))?\]$/i;
const KEYWORD_AT_AN_END = /^(?:#review(?=\s|$)|\[review\])|(?:(?<=\s)#review|\[review\])$/gi;

/** What the description of a change asks to be done with it. `#wip` holds only while it is pending. */
export function findKeyword(description: string, isPending = true): Keyword | null {
  const text = description.trim();
  if (isPending && WIP.test(text)) return { kind: 'wip' };

  const matches = [HASH_KEYWORD.exec(text), BRACKET_KEYWORD.exec(text)];
  const [first] = matches.filter((match) => match !== null).sort((a, b) => a.index - b.index);
  if (!first) return null;

  const review = first[1] ?? first[2];
  if (!review) return { kind: 'request' };
  const mode = MODES.find((name) => first[0].toLowerCase().startsWith(`#${name}`));
  return { kind: 'update', review: Number(review), mode };
}

/** A change's description once it is in a review: a bare `#review` names that review. */
export function withReviewNamed(description: string, review: number): string {
  return description.replace(HASH_KEYWORD, (keyword, id) =>
    id ? keyword : `${keyword}-${review}`,
  );
}

/** A change's description as its review shows it. */
export function withoutKeyword(description: string): string {
  return description.trim().replace(KEYWORD_AT_AN_END, '').trim();
}

function changeIdsIn(message: string): string[] {
  return [...message.matchAll(/^Change-Id:[ \t]*(\S{1,100})[ \t]*$/gim)].flatMap(
    (match) => match[1] ?? [],
  );
}

/** A description's first line, and what follows it. */
export function splitDescription(description: string): { title: string; body: string } {
  const [title = '', ...rest] = description.trim().split('\n');
  return { title: title.trim(), body: rest.join('\n').trim() };
}

const ONLY_JOBS = /^(?:Jobs|Fixes):(?:[\s,]*job\d+)+\s*$/i;

/** A description's body without the closing lines that only name jobs, which are shown apart. */
export function withoutJobLines(body: string): string {
  const lines = body.split('\n');
  const lastGap = lines.findLastIndex((line) => line.trim() === '');
  const kept = lines.filter((line, index) => index < lastGap || !ONLY_JOBS.test(line));
  return kept.join('\n').trim();
}

export function appliesSuggestions(message: string): boolean {
  return /^Apply (?:a suggestion|\d+ suggestions) from review \d+(?:\n|$)/.test(message);
}

interface Described {
  id: string;
  parents: readonly string[];
  message: string;
}

/** Commit messages as one description, without those of fixups and other housekeeping. */
export function describeCommits(commits: readonly Described[]): string {
  const own = new Set(commits.map(({ id }) => id));
  const descriptive = commits.filter(({ parents, message }) => {
    const catchesUp = parents.length > 1 && parents.slice(1).every((parent) => !own.has(parent));
    return !catchesUp && !appliesSuggestions(message);
  });
  // What a merge brings in comes after the merge's own message, which is the title.
  const mainLine = new Set([commits.at(-1)?.id]);
  for (const { id, parents } of commits.toReversed())
    if (mainLine.has(id)) mainLine.add(parents[0]);
  return (descriptive.length > 0 ? descriptive : commits)
    .toSorted((a, b) => Number(mainLine.has(b.id)) - Number(mainLine.has(a.id)))
    .map(({ message }) => message)
    .join('\n\n');
}

/** A message that also credits the co-authors that other texts name. */
export function withCoAuthors(message: string, others: readonly string[]): string {
  return withTrailers(
    message,
    others.flatMap((text) => text.match(/^Co-authored-by: .+$/gim) ?? []),
  );
}

/** A commit's last `Change-Id` trailer, or else the `change-id` header that Jujutsu writes. */
export function changeIdOf(commit: { message: string; changeId?: string }): string | null {
  return changeIdsIn(commit.message).at(-1) ?? commit.changeId ?? null;
}

/** What a page shows under a review's title. */
export function shownBodyOf(description: string): string {
  return withoutJobLines(splitDescription(description).body);
}

/** Ticks or clears the checklist item on a line of the shown body, counted from 1. */
export function withTick(description: string, line: number, isTicked: boolean): string {
  const shown = shownBodyOf(description)
    .split('\n')
    .slice(0, line)
    .map((one) => one.trim());
  const item = shown.at(-1);
  // The shown body lacks some lines, so the item is found as the nth line that reads like it.
  const nth = shown.filter((one) => one === item).length - 1;
  const lines = description.trim().split('\n');
  const at = [...lines.keys()].filter((index) => index > 0 && lines[index]?.trim() === item)[nth];
  const box = isTicked ? '[x]' : '[ ]';
  return lines
    .map((one, index) => (index === at ? one.replace(/\[[ \txX]\]/, box) : one))
    .join('\n');
}
