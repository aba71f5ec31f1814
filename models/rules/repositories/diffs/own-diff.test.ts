import { expect, it } from 'vitest';
import { hunksOf } from './hunks.ts';
import { withoutRebase } from './own-diff.ts';

const text = (letters: string) => ({ format: 'text', text: letters.replace(/./g, '$&\n') });
const edit = (a, b, c, d) => ({ before: { start: a, end: b }, after: { start: c, end: d } });
const patch = (diff) => hunksOf(withoutRebase(diff), 1).join('');

it('leaves out what a rebase brought in, and numbers the later version as it is', () => {
  const diff = {
    left: text('abc'),
    right: text('XYbC'),
    edits: [edit(0, 1, 0, 2), edit(2, 3, 3, 4)],
  };
  expect(patch({ ...diff, rebased: [0] })).toBe('@@ -3,2 +3,2 @@\n b\n-c\n+C\n');
  expect(patch({ ...diff, rebased: [0, 1] })).toBe('');
});

it('shows what the later version undoes of its base', () => {
  const undone = { removed: [{ base: 1, at: 1, lines: ['guard\n'] }], added: [2] };
  expect(patch({ left: text('abc'), right: text('abc'), edits: [], rebased: [], undone })).toBe(
    '@@ -1,3 +1,3 @@\n a\n-guard\n b\n+c\n',
  );
});
