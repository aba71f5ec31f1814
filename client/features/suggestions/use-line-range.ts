import { parseTopic } from '../../../models/rules/rooms.ts';
import { sameLines, suggestionIn, writeSuggestion } from '../../../models/rules/suggestions.ts';
import { useCall } from '../../api/use-call.ts';
import type { LineRange } from '../../sync/draft-content.ts';
import { changeDraft, type Draft, type Slot } from '../../sync/drafts.ts';

export interface ChosenRange extends LineRange {
  /** The range's text and the file's length. Absent until the file has loaded. */
  lines: string[] | undefined;
  lineCount: number | undefined;
  change(ends: Partial<LineRange>): void;
}

/** The lines that a new comment is about. Null unless it is on the right side. */
export function useLineRange(slot: Slot, draft: Draft | undefined): ChosenRange | null {
  const { file, version, startLine, rightLine } = slot.context;
  const { kind, id } = parseTopic(slot.topic);
  const params = { kind: `${kind}s`, id } as const;
  const input = file && rightLine ? { params, query: { file, version } } : null;
  const all = useCall('GET /comments/:kind/:id/lines', input).data?.lines;
  if (!rightLine) return null;

  const range = draft?.range ?? { startLine: startLine ?? rightLine, rightLine };
  const linesIn = (ends: LineRange): string[] | undefined =>
    all?.slice(ends.startLine - 1, ends.rightLine);

  function change(ends: Partial<LineRange>): void {
    const next = { ...range, ...ends };
    const lines = linesIn(next);
    const suggestion = suggestionIn(draft?.text ?? '');
    // A block that is still as it was inserted follows the range.
    const follows = lines && suggestion && sameLines(suggestion.lines, linesIn(range));
    changeDraft(slot, {
      range: next,
      ...(follows && { text: writeSuggestion({ ...suggestion, lines }) }),
    });
  }

  return { ...range, lines: linesIn(range), lineCount: all?.length, change };
}
