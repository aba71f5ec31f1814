import { describe, expect, it } from 'vitest';
import { ownersOf, parseCodeOwners } from './code-owners.ts';

const owners = (text, ...paths) => ownersOf(paths, parseCodeOwners(text));

describe('CODEOWNERS', () => {
  it.each([
    ['*', ['a', 'a/b/.c'], []],
    ['*.js', ['a.js', 'x/y/.js'], ['a.jsx', 'ajs']],
    ['/build/logs/', ['build/logs/a', 'build/logs/b/c'], ['x/build/logs/a', 'build/logs']],
    ['docs/*', ['docs/a.md'], ['docs/deep/a.md', 'x/docs/a.md']],
    ['apps/', ['apps/a', 'x/apps/b/c'], ['apps', 'myapps/a']],
    ['/apps/web', ['apps/web', 'apps/web/a'], ['apps/website']],
    ['**/logs', ['logs/a', 'x/y/logs/a', 'x/logs'], ['blogs/a']],
    ['a/**/z', ['a/z', 'a/b/c/z'], ['b/a/z']],
    ['a/**', ['a/b', 'a/b/c'], ['a']],
    ['f?.c', ['f1.c', 'f😀.c'], ['f.c', 'F1.c']],
    ['my\\ docs/', ['my docs/a'], ['my/a']],
    ['\\#a\\*', ['#a*'], ['#ab']],
    ['[id].ts', ['[id].ts'], ['i.ts']],
  ])('matches %s', (pattern, hits, misses) => {
    expect(owners(`${pattern} @a`, ...hits, ...misses)).toEqual([
      ...hits.map(() => ['@a']),
      ...misses.map(() => []),
    ]);
  });

  it('lets the last rule win, even one without owners', () => {
    const text = '* @a\n*.md @org/docs b@example.com\n/free.md';
    expect(owners(text, 'a.c', 'a.md', 'free.md')).toEqual([
      ['@a'],
      ['@org/docs', 'b@example.com'],
      [],
    ]);
  });

  it('reads through a BOM, CRLF, tabs and comments, and skips invalid lines', () => {
    const text = '\uFEFF*\t@a # and @b\r\n\r\n  # * @c\r\n!x @d\r\nx nobody\r\n';
    expect(owners(text, 'x', '!x')).toEqual([['@a'], ['@a']]);
  });

  it('answers patterns that would make a backtracking matcher hang', () => {
    const text = `* @a\n${'*a'.repeat(60)}b @b\n${'**/a/'.repeat(40)}b @c`;
    expect(owners(text, 'a'.repeat(200), `${'a/'.repeat(100)}a`)).toEqual([['@a'], ['@a']]);
  });
});
