import { describe, expect, it } from 'vitest';
import { enclosingDefinition } from './enclosing.ts';

/** `HERE` marks the changed line, and everything above it is folded. */
function around(source: string) {
  const lines = source.split('\n').map((text) => ({ text, kind: 'context' }));
  const index = lines.findIndex(({ text }) => text.includes('HERE'));
  return enclosingDefinition(lines, index, index);
}

describe('the definition around a line', () => {
  it.each([
    ['function send(body) {\n  if (body) {\n    HERE', 'function send(body)'],
    ['res.send = function (body) {\n  for (;;) {\n\n    HERE', 'res.send = function (body)'],
    ['const send = async (body) => {\n  HERE', 'const send = async (body) =>'],
    ['function send(\n  body,\n): void {\n  HERE', 'function send('],
    [
      'class A:\n    def one(self):\n        pass\n    def two(self):\n        HERE',
      'def two(self)',
    ],
    ['class A:\n    def one(self):\n        pass\n    HERE = 1', 'class A'],
    [
      'func (s *Server) Run() error {\n\tswitch x {\n\tcase 1:\n\t\tHERE',
      'func (s *Server) Run() error',
    ],
    ['static int parse(char *p)\n{\n#ifdef X\nout:\n\tHERE', 'static int parse(char *p)'],
    [
      'class A {\n  public int size() throws E {\n    while (x) {\n      HERE',
      'public int size() throws E',
    ],
    ['impl A {\n    pub fn new() -> Self {\n        HERE', 'pub fn new() -> Self'],
    ['function one() {\n  x;\n}\nconst list = [\n  HERE', null],
    ['function one() {\n  x;\n}\nHERE', null],
    ['Some prose.\n  HERE', null],
  ])('of %j is %j', (source, expected) => {
    expect(around(source)).toBe(expected);
  });

  it('is not one that is on screen', () => {
    const lines = ['class A {', '  x = 1;', '  run() {', '    go();'].map((text) => ({ text }));
    expect(enclosingDefinition(lines, 3, 2)).toBe('class A');
  });
});
