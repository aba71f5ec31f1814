import type { Edit, FileDiff } from '../../../contracts/repositories/diffs.ts';
import { splitLines, textOf } from './diff-lines.ts';

function printed(prefix: string, lines: readonly string[]): string {
  const ended = (line: string): string =>
    line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`;
  return lines.map((line) => prefix + ended(line)).join('');
}

/** An empty range is named by the line before it. */
function rangeOf(start: number, count: number): string {
  return `${count === 0 ? start : start + 1},${count}`;
}

/** Edits whose context would touch share a hunk. */
function grouped(edits: readonly Edit[], context: number): [Edit, ...Edit[]][] {
  const groups: [Edit, ...Edit[]][] = [];
  for (const edit of edits) {
    const group = groups.at(-1);
    const gap = edit.after.start - (group?.at(-1)?.after.end ?? 0);
    if (group && gap <= 2 * context) group.push(edit);
    else groups.push([edit]);
  }
  return groups;
}

/** A diff as the hunks of a unified one, with this many lines around each edit. */
export function hunksOf(diff: FileDiff, context: number): string[] {
  const [left, right] = [splitLines(textOf(diff.left)), splitLines(textOf(diff.right))];
  return grouped(diff.edits, context).map((edits) => {
    const [first] = edits;
    const last = edits.at(-1) ?? first;
    const lead = Math.min(context, first.after.start);
    const trail = Math.min(context, right.length - last.after.end);
    const [from, to] = (['before', 'after'] as const).map((side) => {
      const start = first[side].start - lead;
      return rangeOf(start, last[side].end + trail - start);
    });

    let text = `@@ -${from} +${to} @@\n`;
    let next = first.after.start - lead;
    for (const { before, after } of edits) {
      text += printed(' ', right.slice(next, after.start));
      text += printed('-', left.slice(before.start, before.end));
      text += printed('+', right.slice(after.start, after.end));
      next = after.end;
    }
    return text + printed(' ', right.slice(next, next + trail));
  });
}
