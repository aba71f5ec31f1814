import { useLayoutEffect, useRef } from 'react';
import {
  sameLines,
  suggestionIn,
  writeSuggestion,
} from '../../../../models/rules/comments/suggestions.ts';
import { topicParams } from '../../../../models/rules/rooms.ts';
import { useCall } from '../../../api/use-call.ts';
import type { LineRange } from '../../../sync/composer-content.ts';
import { changeDraft, type Draft, type Slot } from '../../../sync/composers.ts';
import type { Place } from '../common/use-place.ts';

export interface ChosenRange extends LineRange {
  /** The range's text and the file's length. Absent until the file has loaded. */
  lines: string[] | undefined;
  lineCount: number | undefined;
  change(ends: Partial<LineRange>): void;
}

/** The lines that a new comment is about. Null unless it is on the right side. */
export function useLineRange(
  slot: Slot,
  draft: Draft | undefined,
  place: Place,
): ChosenRange | null {
  const rightLine = place.rightLine ?? 0;
  const { file, version, startLine = rightLine } = place;
  const params = topicParams(slot.topic);
  const input = file && rightLine ? { params, query: { file, version } } : null;
  const all = useCall('GET /comments/:kind/:id/lines', input).data?.lines;
  const range = draft?.range ?? { startLine, rightLine };
  const linesIn = (ends: LineRange): string[] | undefined =>
    all?.slice(ends.startLine - 1, ends.rightLine);

  // A block that is still as it was inserted follows the range, whatever changed that.
  const previous = useRef(range);
  useLayoutEffect(() => {
    if (
      range.startLine === previous.current.startLine &&
      range.rightLine === previous.current.rightLine
    )
      return;
    const [before, lines] = [linesIn(previous.current), linesIn(range)];
    previous.current = { ...range };
    const suggestion = suggestionIn(draft?.text ?? '');
    if (lines && suggestion && sameLines(suggestion.lines, before)) {
      changeDraft(slot, { text: writeSuggestion({ ...suggestion, lines }) });
    }
  });

  if (!rightLine) return null;
  return {
    ...range,
    lines: linesIn(range),
    lineCount: all?.length,
    change: (ends) => changeDraft(slot, { range: { ...range, ...ends } }),
  };
}
