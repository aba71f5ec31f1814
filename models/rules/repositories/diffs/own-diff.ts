import type { Edit, FileDiff } from '../../../contracts/repositories/diffs.ts';
import { diffLines, isTextDiff } from './diff-lines.ts';

/**
 * A diff between two versions as if the earlier had been rebased too. What the rebase brought in is
 * on both sides, and what the later version undoes of its base is an edit.
 */
export function withoutRebase(diff: FileDiff): FileDiff {
  if (!isTextDiff(diff) || (!diff.rebased?.length && !diff.undone)) return diff;
  const lines = diffLines(diff).filter(({ kind, rebased }) => !(rebased && kind === 'delete'));
  const before: string[] = [];
  const edits: Edit[] = [];
  let after = 0;
  let open: Edit | undefined;
  for (const { kind, rebased, text, ending } of lines) {
    const isOwn = kind !== 'context' && !rebased;
    if (!isOwn) open = undefined;
    else if (!open) {
      open = { before: { start: before.length, end: 0 }, after: { start: after, end: 0 } };
      edits.push(open);
    }
    if (!isOwn || kind === 'delete') before.push(text + ending);
    if (kind !== 'delete') after++;
    if (open) [open.before.end, open.after.end] = [before.length, after];
  }
  // The last line of one text may now stand above a line of another.
  const ended = before.map((line, at) =>
    line.endsWith('\n') || at === before.length - 1 ? line : `${line}\n`,
  );
  const text = ended.join('');
  const left = { format: 'text', encoding: 'UTF-8', bom: false, size: text.length, text } as const;
  return { left, right: diff.right, edits };
}
