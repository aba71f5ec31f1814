import { bareLines } from '../comments/suggestions.ts';

const MIN_EXCERPT_LINES = 3;

/**
 * Finds a comment's line again by the code stored with it, for when the diff lost track, as it
 * does of a moved block. Returns the line's number, from 1, only if exactly one place fits.
 */
export function rematchLine(excerpt: readonly string[], text: string): number | null {
  const wanted = excerpt.filter((line) => !line.startsWith('-')).map((line) => line.slice(1));
  if (wanted.length < MIN_EXCERPT_LINES) return null;

  const lines = bareLines(text);
  const starts = [...lines.keys()].filter((start) =>
    wanted.every((line, offset) => lines[start + offset] === line),
  );
  const [only] = starts;
  return only !== undefined && starts.length === 1 ? only + wanted.length : null;
}
