import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { changedSymbols } from './changed-symbols.ts';
import { findNames } from './find-names.ts';
import { filterOf, keyFor, mayHold } from './name-filter.ts';
import { tagsOf } from './tags.ts';

const full = ({ within, name }) => (within ? `${within}.${name}` : name);

it.each([
  [
    'js',
    'const x = require("x"), y = 1; class A { b() {} }\na.c = a.d = function () {}',
    'y A A.b c d',
  ],
  ['ts', 'export type A = 1; interface B { c(): void }\nexport const d = () => 1', 'A B B.c d'],
  ['tsx', 'function A() { return <b /> }', 'A'],
  ['py', 'X = 1\nclass A:\n  @d\n  def b(self):\n    def c(): pass', 'X A A.b A.b.c'],
  ['go', 'package p\ntype A struct{}\nfunc (a *A[T]) B() {}\nconst C = 1', 'A A.B C'],
  ['java', 'class A { int c; void b() {} }', 'A A.c A.b'],
  ['cs', 'record A { void B() {} }', 'A A.B'],
  ['c', '#define M(x) x\ntypedef int (*A)(int);\nint no(void);\nchar **new(void) {}', 'M A new'],
  ['cc', 'class API A { void b() {} };\nint& A::c() {}', 'A A.b A.c'],
  ['rs', 'struct A;\nimpl<T> B for A<T> { fn c() {} }', 'A A.c'],
  ['rb', 'module A\n def b?; end\nend', 'A A.b?'],
  ['php', '<?php class A { function b() {} }', 'A A.b'],
  ['sh', 'a() { :; }', 'a'],
])('finds the definitions in .%s', async (ending, text, names) => {
  const { value } = await tagsOf(`a.${ending}`, text);
  expect(
    value.definitions
      .filter(({ kind }) => kind !== 'scope')
      .map(full)
      .join(' '),
  ).toBe(names);
});

describe('a reference', () => {
  const text = 'from a import go\n# go\ndef run():\n  "go"\n  f"{go}"\n  going(größe, go)\n';
  async function uses(path, isUnparsable = false) {
    const files = [{ id: '1', path, content: Buffer.from(text), isUnparsable }];
    const [{ byWord, isUnparsed }] = await findNames({ words: ['go'], files });
    return { ...byWord.get('go'), isUnparsed };
  }

  it('is code, and not a comment, a string or part of a word', async () => {
    expect((await uses('a.py')).references).toMatchObject([
      { line: 1, isImport: true, within: null },
      { line: 5, isImport: false, within: 'run' },
      { line: 6, ranges: [{ start: 15, end: 17 }] },
    ]);
  });

  it('is any whole word in a file that is not parsed', async () => {
    expect(await uses('a.kt')).toMatchObject({ references: { length: 5 }, isUnparsed: false });
    expect(await uses('a.py', true)).toMatchObject({ references: { length: 5 }, isUnparsed: true });
  });
});

it('outlines the overload that changed, and a type only for what is its own', async () => {
  async function outline(before, after) {
    const side = (content) => ({ path: 'A.java', content: `class A {\n${content}\n}` });
    const { value } = await changedSymbols({ left: side(before), right: side(after) });
    return value.map((one) => `${one.action} ${full(one)} ${one.line}`);
  }
  const before = 'void f() {}\nvoid f(int a) {}\nvoid g() {}';
  expect(
    await outline(before, 'void f(long a) {}\nvoid f() {}\n\n/** New. */\nvoid h() {}'),
  ).toEqual(['edit A.f 2', 'delete A.g 4', 'add A.h 6']);
  expect(await outline(before, `int x;\n${before}`)).toEqual(['edit A 1']);
});

it('never misses a word that a filter was made of', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'grapheme' })), (words) => {
      const keys = words.map((word) => keyFor('word', word));
      const filter = filterOf(keys);
      return keys.every((key) => mayHold(filter, key));
    }),
    { seed: 1 },
  );
});

it("counts a Rust item's attributes as part of it", async () => {
  const side = (trait) => ({ path: 'a.rs', content: `#[derive(${trait})]\nstruct S;\n` });
  const { value } = await changedSymbols({ left: side('Clone'), right: side('Debug') });
  expect(value).toMatchObject([{ action: 'edit', name: 'S', line: 2 }]);
});
