// Comments on a commit message. Its text changes without a new version, so a line number counts only
// in the very text that it was given for. In any other, the comment is found by its words.
import type { MessageAnchor } from '../../contracts/comments/comments.ts';
import { bareLines } from './suggestions.ts';

/** How far above its own lines a passage may start. */
const MAX_LINES_ABOVE = 10;
const MAX_CHARACTERS = 5000;

export interface MessageText {
  digest: string;
  text: string;
}

interface Lines {
  startLine?: number;
  rightLine?: number | null;
}

/** The number of the last line of each place where a passage stands. */
function endsOf(passage: readonly string[], lines: readonly string[]): number[] {
  return [...lines.keys()]
    .filter((start) => passage.every((line, offset) => lines[start + offset] === line))
    .map((start) => start + passage.length);
}

/** Some lines, with as few above them as make them stand only once `among` a longer text. */
export function passageAt(
  text: string,
  { startLine, rightLine }: Lines,
  among = text,
): string[] | undefined {
  if (!rightLine) return undefined;
  const [lines, all] = [bareLines(text), bareLines(among)];
  const first = (startLine ?? rightLine) - 1;
  for (let start = first; start >= Math.max(0, first - MAX_LINES_ABOVE); start--) {
    const passage = lines.slice(start, rightLine);
    const joined = passage.join('\n');
    if (joined.length > MAX_CHARACTERS) break;
    if (joined.trim() !== '' && endsOf(passage, all).length === 1) return passage;
  }
  return undefined;
}

/** Where a comment's lines are in a message. Null if they have changed, or in doubt. */
export function linesInMessage(
  { message, startLine, rightLine }: Lines & { message?: MessageAnchor },
  { digest, text }: MessageText,
): { startLine?: number; rightLine: number } | null {
  if (!message || !rightLine) return null;
  if (message.digest === digest) return { startLine, rightLine };
  const { passage = [] } = message;
  const [end, another] = passage.length > 0 ? endsOf(passage, bareLines(text)) : [];
  if (end === undefined || another !== undefined) return null;
  const above = rightLine - (startLine ?? rightLine);
  return {
    startLine: above > 0 && above < passage.length ? end - above : undefined,
    rightLine: end,
  };
}
