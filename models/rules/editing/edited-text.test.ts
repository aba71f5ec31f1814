import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as Y from 'yjs';
import { conflictsIn } from './conflict-markers.ts';
import { includesAll, snapshotOf } from './documents.ts';
import { withEndingsOf, withLf } from './edited-text.ts';
import { rewriteText } from './rewrites.ts';
import { changesBetween } from './text-changes.ts';

const SEED = { seed: 4, numRuns: 500 };
const anyText = fc
  .array(fc.constantFrom('a', 'b', '🐝', '\r', '\n', '\r\n'), { maxLength: 30 })
  .map((parts) => parts.join(''));

describe('line endings', () => {
  it('come back exactly for any text that was not edited', () => {
    fc.assert(
      fc.property(anyText, (text) => withEndingsOf(text, withLf(text)) === text),
      SEED,
    );
  });

  it.each([
    ['a new line in a CRLF file', 'a\r\nb', 'a\nb\nc', 'a\r\nb\r\nc'],
    ['CRLF typed into a CRLF file', 'a\r\n', 'a\nb\r\n', 'a\r\nb\r\n'],
    ['CRLF typed into an LF file', 'a\n', 'a\nb\r\n', 'a\nb\n'],
    ['new lines in a mixed file', 'a\r\nb\n', 'x\na\ny\nb\nz\n', 'x\r\na\r\ny\r\nb\nz\n'],
    ['rewritten lines in a mixed file', 'a\r\nb\nc\r\n', 'A\nB\nC\n', 'A\r\nB\nC\r\n'],
    ['a line after an unended one', 'a\nb\r\nc', 'a\nb\nc\nd', 'a\nb\r\nc\r\nd'],
  ])('fit %s', (_name, original, edited, expected) => {
    expect(withEndingsOf(original, edited)).toBe(expected);
  });
});

describe('a shared text', () => {
  it('can be rewritten to any other', () => {
    fc.assert(
      fc.property(anyText, anyText, (before, after) => {
        const text = new Y.Doc().getText('file');
        text.insert(0, before);
        rewriteText(text, changesBetween(before, after));
        return text.toString() === after;
      }),
      SEED,
    );
  });

  it('is not included in a snapshot from before a deletion', () => {
    const doc = new Y.Doc();
    doc.getText('file').insert(0, 'abcdef');
    const snapshots = [1, 3, 1].map((at) => {
      doc.getText('file').delete(at, 1);
      return snapshotOf(doc);
    });
    for (const [later, whole] of snapshots.entries()) {
      expect(snapshots.map((part) => includesAll(whole, part))).toEqual(
        [0, 1, 2].map((at) => at <= later),
      );
    }
  });
});

it('finds both sides of a conflict, also an empty one', () => {
  const marked = '<<<<<<< This edit\n=======\ntheirs\n>>>>>>> Saved meanwhile\n';
  expect(conflictsIn(`a\n${marked}b\n`)).toMatchObject([
    { start: 2, end: 2 + marked.length, ours: '', theirs: 'theirs\n' },
  ]);
});
