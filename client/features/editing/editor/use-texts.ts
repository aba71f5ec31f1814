import { useEffect, useMemo, useState } from 'react';
import type * as Y from 'yjs';
import { editsBetween, withLf } from '../../../../models/rules/editing/edited-text.ts';
import { lineAfter } from '../../../../models/rules/editing/lines-now.ts';
import { splitLines, textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { useCall } from '../../../api/use-call.ts';

/** Following a text means diffing all of it, so that happens at most this often. */
const SETTLE_MS = 300;

/** A stored content as the editor would hold it. Null until it is in, or while it is not needed. */
export function useStoredText(
  depot: string,
  content: string | null | undefined,
  isNeeded = true,
): string | null {
  const input = content && isNeeded ? { params: { name: depot }, query: { right: content } } : null;
  const { data } = useCall('GET /depots/:name/diff', input);
  return content ? data && withLf(textOf(data.diff.right)) : '';
}

export function useSettledText(shared: Y.Text | undefined): string | null {
  const [text, setText] = useState<string | null>(null);
  useEffect(() => {
    let timer: number | undefined;
    function read(): void {
      timer = undefined;
      setText(shared?.toString() ?? null);
    }
    function readSoon(): void {
      timer ??= window.setTimeout(read, SETTLE_MS);
    }
    read();
    shared?.observe(readSoon);
    return (): void => {
      clearTimeout(timer);
      shared?.unobserve(readSoon);
    };
  }, [shared]);
  return text;
}

/** Where lines of an earlier text are now. */
export function useLinesNow(earlier: string | null, text: string | null): (line: number) => number {
  return useMemo(() => {
    const edits = earlier && text ? editsBetween(splitLines(earlier), splitLines(text)) : [];
    return (line) => lineAfter(line, edits);
  }, [earlier, text]);
}
