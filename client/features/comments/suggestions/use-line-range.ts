import { useLayoutEffect, useRef } from 'react';
import {
  sameLines,
  suggestionIn,
  writeSuggestion,
} from '../../../../models/rules/comments/suggestions.ts';
import { topicParams } from '../../../../models/rules/rooms.ts';
import { useCall } from '../../../api/use-call.ts';
import type { LineRange } from '../../../sync/composer-content.ts';
import { type ComposerSlot, changeComposer, type UnsentComment } from '../../../sync/composers.ts';
import type { Place } from '../common/use-place.ts';

export interface ChosenRange extends LineRange {
  /** The range's text and the file's length. Absent until the file has loaded. */
  lines: string[] | undefined;
  lineCount: number | undefined;
  change(ends: Partial<LineRange>): void;
}

/** The lines that a new comment is about. Null unless it is on the right side. */
export function useLineRange(
  slot: ComposerSlot,
  unsent: UnsentComment | undefined,
  place: Place,
): ChosenRange | null {
  const rightLine = place.rightLine ?? 0;
  const { file, version, startLine = rightLine } = place;
  const params = topicParams(slot.topic);
  const input =
    file && rightLine ? { params, query: { file, version, commit: place.message?.commit } } : null;
  const all = useCall('GET /comments/:kind/:id/lines', input, place.message?.digest).data?.lines;
  const range = unsent?.range ?? { startLine, rightLine };
  const linesIn = (ends: LineRange): string[] | undefined =>
    all?.slice(ends.startLine - 1, ends.rightLine);

  // A suggestion that has not been edited is rewritten whenever the range changes.
  const previous = useRef(range);
  useLayoutEffect(() => {
    if (
      range.startLine === previous.current.startLine &&
      range.rightLine === previous.current.rightLine
    )
      return;
    const [before, lines] = [linesIn(previous.current), linesIn(range)];
    previous.current = { ...range };
    const suggestion = suggestionIn(unsent?.text ?? '');
    if (lines && suggestion && sameLines(suggestion.lines, before)) {
      changeComposer(slot, { text: writeSuggestion({ ...suggestion, lines }) });
    }
  });

  if (!rightLine) return null;
  return {
    ...range,
    // The commit message is no file that a suggestion could write.
    lines: place.message ? undefined : linesIn(range),
    lineCount: all?.length,
    change: (ends) => changeComposer(slot, { range: { ...range, ...ends } }),
  };
}
