import type { Comment } from '../../contracts/comments/comments.ts';
import type { SharedEdit } from '../../contracts/editing/edits.ts';
import { bareLines, suggestionIn } from '../comments/suggestions.ts';

function framed(lines: readonly string[]): string {
  return ['', ...lines, ''].join('\n');
}

/** Whether a comment's suggestion was applied to an edit's text, and nobody has typed over it. */
export function standsIn(
  { suggestions }: SharedEdit,
  { key, text }: { key: string; text: string },
  { id, edits, body, context }: Comment,
): boolean {
  if (!suggestions.some((one) => one.id === id && one.edits === edits && one.key === key)) {
    return false;
  }
  const [replaced, lines] = [framed(context.lines ?? []), framed(suggestionIn(body)?.lines ?? [])];
  const whole = framed(bareLines(text));
  // After a deletion, the remaining lines were there before it too, so they prove nothing.
  return replaced.includes(lines) ? !whole.includes(replaced) : whole.includes(lines);
}
