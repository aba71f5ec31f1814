import { describe, expect, it } from 'vitest';
import { linesInMessage, passageAt } from './passages.ts';

function follow(before, lines, after) {
  const message = { digest: before, passage: passageAt(before, lines) };
  return linesInMessage({ ...lines, message }, { digest: after, text: after });
}

describe('a comment on a commit message', () => {
  it('moves with its line, and with its range', () => {
    expect(follow('a\nb\nc', { rightLine: 2 }, 'x\na\nb')).toEqual({ rightLine: 3 });
    expect(follow('a\nb\nc', { startLine: 2, rightLine: 3 }, 'b\nc')).toEqual({
      startLine: 1,
      rightLine: 2,
    });
  });

  it('is lost once a line of it changes, or is repeated', () => {
    expect(follow('a\nb', { rightLine: 2 }, 'a\nB')).toBeNull();
    expect(follow('a\nb\nc', { startLine: 1, rightLine: 3 }, 'a\nx\nb\nc')).toBeNull();
    expect(follow('a\nb', { rightLine: 2 }, 'b\na\nb')).toBeNull();
  });

  it('never jumps to another copy of its line', () => {
    const text = 'one\nTested.\ntwo\nTested.';
    expect(follow(text, { rightLine: 4 }, 'two\nTested.')).toEqual({ rightLine: 2 });
    expect(follow(text, { rightLine: 4 }, 'one\nTested.')).toBeNull();
  });

  it('keeps a line that nothing tells apart only in the same text', () => {
    expect(follow('a\na', { rightLine: 1 }, 'a\na')).toEqual({ rightLine: 1 });
    expect(follow('a\na', { rightLine: 1 }, 'a')).toBeNull();
  });
});
