import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  diffLines,
  isOwnChange,
  splitLines,
} from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { editsBetween } from '../../threads/index.ts';
import { findReformatted } from './reformatted.ts';

/** The changed lines that stay in sight. */
async function shown(ending, before, after) {
  const edits = editsBetween(splitLines(before), splitLines(after));
  const found = await findReformatted({ path: `a.${ending}`, before, after, edits });
  const [left, right] = [before, after].map((text) => ({ format: 'text', text }));
  const lines = diffLines({ left, right, edits, ...found }).filter(isOwnChange);
  return { lines, kept: found.formattingKept };
}

describe('formatting', () => {
  it.each([
    ['js', 'f(a,b);\n', 'f(\n  a,\n  b\n);\n'],
    ['js', 'if(a){b()}\n', 'if (a) {\n  b()\n}\n'],
    ['ts', 'let a:string=b\nc()\n', 'let a: string = b\n\nc()\n'],
    ['tsx', 'a = <b c="d"\n/>;\n', 'a = <b c="d" />;\n'],
    [
      'py',
      'def f(a,b):\n    return [a,b]\n',
      'def f(a, b):\n\n    return [\n        a, b\n    ]\n',
    ],
    ['go', 'package a\nfunc f(){\n  a:=1\n}\n', 'package a\n\nfunc f() {\n\ta := 1\n}\n'],
    ['c', '#include <a>\nint f(){return 1;}\n', '#include <a>\n\nint f()\n{\n  return 1;\n}\n'],
    ['cpp', 'int *a; // b\n', 'int* a;   // b\n'],
    ['cs', 'class A{int b;}\n', 'class A\n{\n  int b;\n}\n'],
    ['java', 'class A{int b;}\n', 'class A {\r\n  int b;\r\n}\r\n'],
    ['rs', 'fn f(){g!(a,b);}\n', 'fn f() {\n    g!(a, b);\n}\n'],
    ['css', 'a{b:c;d:e f}\n', 'a {\n  b: c;\n  d: e  f\n}\n'],
  ])('in .%s is hidden: %j', async (ending, before, after) => {
    expect(await shown(ending, before, after)).toEqual({ lines: [], kept: undefined });
  });

  it('is hidden where Git matches the wrong braces', async () => {
    const before = 'if (a) {\nif (b) {\nc();\n}\n  }\nd();\n';
    const after = 'if (a) {\n  if (b) {\n    c();\n  }\n}\nd();\n';
    expect((await shown('js', before, after)).lines).toEqual([]);
  });

  it.each([
    ['yaml', 'a:\n  b: 1\nc: 2\n', 'a:\n  b: 1\n  c: 2\n', 'language'],
    ['mk', 'a:\n\tb\n', 'a:\n  b\n', 'language'],
    ['sh', 'a=1\n', 'a = 1\n', 'language'],
    ['js', 'a(1,2);\n\nb(\n', 'a(1, 2);\n\nb(\n', 'syntax'],
  ])('in .%s is shown, with the reason: %j', async (ending, before, after, reason) => {
    const { lines, kept } = await shown(ending, before, after);
    expect([lines.length, kept]).toEqual([2, reason]);
  });
});

it.each([
  ['js', 'a("b c");\n', 'a("b  c");\n'],
  ['js', '#!/bin/node\na();\n', '\n#!/bin/node\na();\n'],
  ['c', 'char *s = S(a+b);\n', 'char *s = S(a + b);\n'],
  ['cpp', '#define s(x) #x\nauto t = s(f(a,b));\n', '#define s(x) #x\nauto t = s(f(a, b));\n'],
  ['js', 'a(`b\nc`);\n', 'a(`b\n\nc`);\n'],
  ['js', 'a(`b\nc`);\n', 'a(`b\r\nc`);\n'],
  ['js', 'a(/b c/);\n', 'a(/b  c/);\n'],
  ['js', '// a b\n', '// a  b\n'],
  ['js', '/*\n a\n*/\n', '/*\n\n a\n*/\n'],
  ['js', '// a\nb();\n', '// a b();\n'],
  ['js', 'a(); // ignore\nb();\n', 'a();\n// ignore\nb();\n'],
  ['js', 'a + +b;\n', 'a++\nb;\n'],
  ['js', 'function f() {\nreturn a\n}\n', 'function f() {\nreturn\na\n}\n'],
  ['js', 'function* f() {\nyield a\n}\n', 'function* f() {\nyield\na\n}\n'],
  ['js', 'throw a;\n', 'throw\na;\n'],
  ['js', 'a++\nb\n', 'a\n++b\n'],
  ['js', 'async function f() {}\n', 'async\nfunction f() {}\n'],
  ['js', 'a: for (;;) { break a; }\n', 'a: for (;;) { break\na; }\n'],
  ['ts', 'type A = B;\n', 'type\nA = B;\n'],
  ['tsx', 'a = <p><b /> <i /></p>;\n', 'a = <p><b /><i /></p>;\n'],
  ['tsx', 'a = <p><b /> <i /></p>;\n', 'a = <p><b />\n<i /></p>;\n'],
  ['tsx', 'a = <p>b {c}</p>;\n', 'a = <p>b{c}</p>;\n'],
  ['py', 'if a:\n    b()\n    c()\n', 'if a:\n    b()\nc()\n'],
  ['py', 'if a:\n  b()\n', 'if a:\n    b()\n'],
  ['py', 'a = f"{b=}"\n', 'a = f"{b = }"\n'],
  ['py', 'a = """\nb\n"""\n', 'a = """\n b\n"""\n'],
  ['go', 'package a\nfunc f() {\nreturn a\n}\n', 'package a\nfunc f() {\nreturn\na\n}\n'],
  ['go', 'package a\n// #include <b>\nimport "C"\n', 'package a\n// #include <b>\n\nimport "C"\n'],
  ['go', 'package a\nvar b = `c d`\n', 'package a\nvar b = `c  d`\n'],
  ['c', '#define F(a) a\n', '#define F (a) a\n'],
  ['c', '#define A\nint b;\n', '#define A int b;\n'],
  ['c', '#define A \\\n b;\n', '#define A \\\n\n b;\n'],
  ['c', "char a = ' ';\n", "char a = '\t';\n"],
  ['cpp', 'auto a = R"(b c)";\n', 'auto a = R"(b  c)";\n'],
  ['cs', '#region a\nclass B {}\n#endregion\n', '#region a class B {}\n#endregion\n'],
  ['java', 'class A { String b = """\n c"""; }\n', 'class A { String b = """\n  c"""; }\n'],
  ['rs', 'fn f() { g!(a <- b); }\n', 'fn f() { g!(a < - b); }\n'],
  ['css', 'a :hover { b: c }\n', 'a:hover { b: c }\n'],
  ['css', 'a { b: calc(1px + 2px) }\n', 'a { b: calc(1px+2px) }\n'],
])('space that is syntax in .%s is shown: %j to %j', async (ending, before, after) => {
  const edits = editsBetween(splitLines(before), splitLines(after));
  const { reformatted = [] } = await findReformatted({ path: `a.${ending}`, before, after, edits });
  expect(reformatted).toEqual([]);
});

/** `·` is any space, `~` any without a line break, and `@` a word that the test may change. */
const PROGRAMS = {
  ts: 'function @(·@·:·string·)·{\n~const @·=·@·(·"@ @"·,·`@`·)·;\n~// @ @\n~return @·+·@·;\n}\n',
  py: 'def @(·@·,·@·)~:\n    @~=~[·"@ @"·,·@·]\n    # @ @\n    if @~:\n        return @~+~@\n',
  go: 'func @(·@ int~)~{\n~@~:=·@(·"@ @"~,·`@`~)\n~// @ @\n~return @~+·@\n}\n',
  c: '#define @ @\nint @(·int @·)·{\n~/* @ @ */\n~return @·(·"@ @"·,·@·)·;\n}\n',
  java: 'class @·{\n~// @ @\n~int @·=·@·(·"@ @"·)·+·@·;\n}\n',
  cs: 'class @·{\n~// @ @\n~int @·=·@·(·"@ @"·)·+·@·;\n}\n',
  rs: 'fn @(·@·:·u8·)·{\n~// @ @\n~let @·=·@·(·"@ @"·,·@·)·;\n}\n',
};
const SPACES = { '·': ['', ' ', '\n', '\n    ', '\n\n\t'], '~': ['', ' ', '\t'] };

function written(ending, choices, changed = -1) {
  let [word, gap] = [0, 0];
  const head = ending === 'go' ? 'package a\n' : '';
  return (head + PROGRAMS[ending].repeat(3)).replace(/[@·~]/g, (slot) => {
    if (slot === '@') return word++ === changed ? 'CHANGED' : `w${word}`;
    return SPACES[slot][(choices[gap++] ?? 0) % SPACES[slot].length];
  });
}

it.each(Object.keys(PROGRAMS))('one changed token shows in a reformatted .%s', async (ending) => {
  const spacing = fc.array(fc.nat(14), { minLength: 60, maxLength: 60 });
  const token = fc.nat(PROGRAMS[ending].split('@').length * 3 - 4);
  const property = fc.asyncProperty(spacing, spacing, token, async (one, other, changed) => {
    const before = written(ending, one);
    // Hiding nothing would pass the rest of this test.
    expect(await shown(ending, before, written(ending, other))).toEqual({ lines: [] });

    const { lines } = await shown(ending, before, written(ending, other, changed));
    const holds = (kind, word) =>
      lines.some((line) => line.kind === kind && new RegExp(`\\b${word}\\b`).test(line.text));
    expect([holds('delete', `w${changed + 1}`), holds('add', 'CHANGED')]).toEqual([true, true]);
  });
  await fc.assert(property, { seed: 22, numRuns: 40 });
});
