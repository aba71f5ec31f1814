import type { Range } from '../../contracts/repositories/diffs.ts';
import { splitLines } from '../repositories/diffs/diff-lines.ts';

/** A comment's body, cut at its suggestion. */
export interface SuggestingBody {
  before: string;
  /** The proposed lines. An empty list deletes the lines, which differs from one blank line. */
  lines: string[];
  after: string;
}

export interface Replacement extends Range {
  lines: readonly string[];
}

// It cannot fail once the fence has matched, so it never backtracks.
const OPENING_FENCE = /^( {0,3})(`{3,}|~{3,})(.*)$/s;
const LINE_ENDING = /\r?\n$/;

function closes(line: string, fence: string): boolean {
  return /^ {0,3}(`+|~+)[ \t]*$/.test(line) && line.trim().startsWith(fence);
}

/**
 * The first closed block that is marked `suggestion` and stands in no other block. The page draws
 * and the server applies by this one reading, so what is applied is what was shown.
 */
export function suggestionIn(body: string): SuggestingBody | null {
  const rows = body.split('\n');
  for (let start = 0; start < rows.length; start++) {
    const [, indent = '', fence, mark = ''] = OPENING_FENCE.exec(rows[start] ?? '') ?? [];
    const isInlineCode = fence?.startsWith('`') && mark.includes('`');
    if (!fence || isInlineCode) continue;
    let end = start + 1;
    while (end < rows.length && !closes(rows[end] ?? '', fence)) end++;
    if (end < rows.length && mark.trim() === 'suggestion') {
      const margin = new RegExp(`^ {0,${indent.length}}`);
      return {
        before: rows.slice(0, start).join('\n'),
        lines: rows.slice(start + 1, end).map((row) => row.replace(margin, '')),
        after: rows.slice(end + 1).join('\n'),
      };
    }
    start = end;
  }
  return null;
}

/** The body that reads as these parts. Its fence is longer than any in the lines. */
export function writeSuggestion({ before, lines, after }: SuggestingBody): string {
  const runs = lines.map((line) => /^ *(`*)/.exec(line)?.[1]?.length ?? 0);
  const fence = '`'.repeat(runs.reduce((longest, run) => Math.max(longest, run), 2) + 1);
  const block = [`${fence}suggestion`, ...lines, fence].join('\n');
  return [before, block, after].filter((part) => part !== '').join('\n');
}

/** A text's lines, without their endings. */
export function bareLines(text: string): string[] {
  return splitLines(text).map((line) => line.replace(LINE_ENDING, ''));
}

export function sameLines(first?: readonly string[], second?: readonly string[]): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}

/**
 * Replaces ranges that do not overlap. A new line ends as the one in its place did, and the text
 * ends in a newline only if it did before.
 */
export function replaceLines(text: string, replacements: readonly Replacement[]): string {
  const usualEnding = /\r?\n/.exec(text)?.[0] ?? '\n';
  const isTerminated = text.endsWith('\n');
  const old = splitLines(isTerminated ? text : text + usualEnding);
  const parts: string[] = [];
  let done = 0;
  for (const { start, end, lines } of replacements.toSorted((a, b) => a.start - b.start)) {
    parts.push(old.slice(done, start).join(''));
    for (const [offset, line] of lines.entries()) {
      const replaced = old[Math.min(start + offset, end - 1)];
      parts.push(line, replaced?.endsWith('\r\n') ? '\r\n' : '\n');
    }
    done = end;
  }
  const result = parts.join('') + old.slice(done).join('');
  return isTerminated ? result : result.replace(LINE_ENDING, '');
}

/** Whether a file has the replacement's lines in a place that spans all the lines it replaces. */
export function readsAs(file: readonly string[], { start, end, lines }: Replacement): boolean {
  for (let first = Math.max(0, end - lines.length); first <= start; first++) {
    if (lines.every((line, offset) => file[first + offset] === line)) return true;
  }
  return false;
}
