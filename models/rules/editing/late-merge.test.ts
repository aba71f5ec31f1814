import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as Y from 'yjs';
import { conflictsIn, resolution } from './conflict-markers.ts';
import { documentOf } from './documents.ts';
import { mergeLate } from './late-merge.ts';
import { rewriteText } from './rewrites.ts';
import { changesBetween } from './text-changes.ts';

const marked = (ours, theirs) =>
  `<<<<<<< This edit\n${ours}=======\n${theirs}>>>>>>> Saved meanwhile\n`;

const merged = (wanted) => (text) => rewriteText(text, changesBetween(`${text}`, wanted));
const pressed = (kept) => (text) => rewriteText(text, resolution(conflictsIn(`${text}`)[0], kept));

/** Replaces `old` where it follows `before`. */
const typed = (before, old, inserted) => (text) => {
  const at = `${text}`.indexOf(before + old) + before.length;
  text.delete(at, old.length);
  text.insert(at, inserted);
};

/** The result, which must not depend on whose insertions Yjs puts first. */
function joined(start, shared, late) {
  const [result, other] = [1, 3].map((id) => {
    const seed = new Y.Doc();
    merged(start)(seed.getText('a'));
    const [theirs, ours] = [2, id].map((clientID) =>
      Object.assign(documentOf([Y.encodeStateAsUpdate(seed)]), { clientID }),
    );
    for (const step of shared) step(theirs.getText('a'));
    for (const step of late) step(ours.getText('a'));
    const { conflicts } = mergeLate(theirs, ours, ['a']);
    const text = `${theirs.getText('a')}`;
    if (conflicts.length > 0) expect(conflictsIn(text)).not.toEqual([]);
    // Sent again, as after a lost answer, it changes nothing.
    expect(mergeLate(theirs, ours, ['a']).updates).toEqual([]);
    return text;
  });
  expect(other).toBe(result);
  return result;
}

describe('typing that arrives late', () => {
  const START = 'a = 1;\nb = 9;\nc = 3;\n';
  const around = (lines) => `a = 1;\n${lines}c = 3;\n`;
  const to42 = typed('b = ', '9', '42');
  const CONFLICT = around(marked('b = 9;\n', 'b = 900;\n'));

  it.each([
    [
      'a merge changed its line',
      [merged(around('b = 900;\n'))],
      [to42],
      around(marked('b = 42;\n', 'b = 900;\n')),
    ],
    [
      'a merge only deleted in its line',
      [merged(around('b 9;\n'))],
      [to42],
      around(marked('b = 42;\n', 'b 9;\n')),
    ],
    [
      'it only deleted',
      [merged(around('b = 900;\n'))],
      [typed('b', ' =', '')],
      around(marked('b 9;\n', 'b = 900;\n')),
    ],
    ['a merge deleted its line', [merged(around(''))], [to42], around(marked('b = 42;\n', ''))],
    [
      'it deleted a merged line',
      [merged(around('b = 900;\n'))],
      [typed('', 'b = 9;\n', '')],
      around(marked('', 'b = 900;\n')),
    ],
    [
      'a partner deleted its line',
      [typed('', 'b = 9;\n', '')],
      [to42],
      around(marked('b = 42;\n', '')),
    ],
    [
      'a partner retyped its line',
      [typed('', 'b = 9;\n', 'other\n')],
      [to42],
      around(marked('b = 42;\n', 'other\n')),
    ],
    [
      'a partner replaced the same word',
      [typed('b = ', '9', '7')],
      [to42],
      around(marked('b = 42;\n', 'b = 7;\n')),
    ],
    [
      'a partner took theirs',
      [merged(CONFLICT), pressed('theirs')],
      [to42],
      around(marked('b = 42;\n', 'b = 900;\n')),
    ],
  ])('is a conflict of whole lines if %s', (_name, shared, late, expected) => {
    expect(joined(START, shared, late)).toBe(expected);
  });

  it.each([
    [
      'a merge changed the lines around it',
      [merged('a = 10;\nb = 9;\nc = 30;\n')],
      [to42],
      'a = 10;\nb = 42;\nc = 30;\n',
    ],
    ['a merge made the same change', [merged(around('b = 42;\n'))], [to42], around('b = 42;\n')],
    [
      'a merge added a line above it',
      [merged(around('new\nb = 9;\n'))],
      [typed('1;\n', '', '// ')],
      around('new\n// b = 9;\n'),
    ],
    [
      'a partner began a line after it',
      [typed('9;', '', '\nnew')],
      [typed('9;', '', ' // x')],
      around('b = 9; // x\nnew\n'),
    ],
    ['a partner typed in its line', [typed('', 'b', 'bee')], [to42], around('bee = 42;\n')],
    [
      'its line is in a conflict now',
      [merged(CONFLICT)],
      [to42],
      around(marked('b = 42;\n', 'b = 900;\n')),
    ],
    ['a partner kept ours', [merged(CONFLICT), pressed('ours')], [to42], around('b = 42;\n')],
    [
      'a partner kept both',
      [merged(CONFLICT), pressed('both')],
      [to42],
      around('b = 42;\nb = 900;\n'),
    ],
  ])('stays where it was typed if %s', (_name, shared, late, expected) => {
    expect(joined(START, shared, late)).toBe(expected);
  });

  it('conflicts on a last line that has no ending', () => {
    expect(joined('b = 9', [merged('b = 900')], [to42])).toBe(marked('b = 42\n', 'b = 900\n'));
  });

  it('keeps both sides of a conflict that two people resolved in opposite ways', () => {
    expect(joined(CONFLICT, [pressed('theirs')], [pressed('ours')])).toBe(CONFLICT);
  });

  it('follows a conflict that it cannot join, since conflicts do not nest', () => {
    const earlier = marked('b = 900;\n', 'b = 7;\n');
    const merges = [merged(around('b = 900;\n')), merged(around(earlier))];
    expect(joined(START, merges, [to42])).toBe(around(earlier + marked('b = 42;\n', '')));
  });
});

describe('a rewrite', () => {
  it('changes only the characters that differ', () => {
    expect(changesBetween('a\nf(9, x);\n', 'a\nf(900, y);\n')).toEqual([
      { start: 5, end: 5, text: '00' },
      { start: 7, end: 8, text: '' },
      { start: 8, end: 8, text: 'y' },
    ]);
  });

  it('gives the wanted text in every copy, and splits no character', () => {
    const texts = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '🐝', '🐞', '👝') });
    const property = fc.property(texts, texts, (before, after) => {
      const doc = new Y.Doc();
      for (const text of [before, after]) merged(text)(doc.getText('a'));
      expect(`${documentOf([Y.encodeStateAsUpdate(doc)]).getText('a')}`).toBe(after);
    });
    fc.assert(property, { seed: 15, numRuns: 500 });
  });
});
