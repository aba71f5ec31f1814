import { describe, expect, it } from 'vitest';
import { flawInPath, mainFolderOf, pathMatcher, reachesAnyOf, tidyPaths } from './branch-paths.ts';

describe("a branch's paths", () => {
  it('are decided by the last line that matches', () => {
    const holds = pathMatcher(['//d/main/...', '-//d/main/docs/...', '//d/main/docs/api.md']);
    const files = ['main/a', 'main/docs/a', 'main/docs/api.md', 'main/docs/api.mdx', 'Main/a'];
    expect(files.filter((file) => holds(`//d/${file}`))).toEqual(['main/a', 'main/docs/api.md']);
  });

  it('mean the same when pasted with spaces, quotes, blank lines, a BOM and CRLF', () => {
    const pasted = '\uFEFF //d/main/... \r\n\r\n\t- "//d/main/my docs/..."\u00A0\r\n';
    expect(tidyPaths([pasted])).toEqual(['//d/main/...', '-//d/main/my docs/...']);
  });

  it.each([
    ['+//d/main/...', '"+"'],
    ['d/main/...', 'start with'],
    ['//d', 'after its depot'],
    ['//d/main/*.ts', '"*"'],
    ['//d/.../a', 'only at its end'],
    ['//d/main/', 'end in'],
    ['//d//a', '"//"'],
    ['//d/main/../a', '".."'],
  ])('refuse %s', (line, flaw) => {
    expect(flawInPath(line)).toContain(flaw);
  });

  it("give a project's README from its main line", () => {
    const beta = { id: 'beta', paths: ['//d/beta/...'] };
    const main = { id: 'main', paths: ['//d/main/one.txt', '//d/main/app/...'] };
    expect([[beta, main], [beta], []].map(mainFolderOf)).toEqual([
      '//d/main/app',
      '//d/beta',
      null,
    ]);
  });
});

describe("a line, among its depot's Git branches", () => {
  it.each([
    ['//app/...', true],
    ['//app/master/lib/a.js', true],
    ['//app/release/...', true],
    ['//app/release/1/docs/...', true],
    ['//app/main/...', false],
    ['//app/master', true],
    ['//app/mast', false],
    ['//app/release/2/...', false],
  ])('%s reaches one: %s', (line, reaches) => {
    expect(reachesAnyOf(line, ['master', 'release/1'])).toBe(reaches);
  });
});

it('a line without dots covers a file or a folder of that name, and nothing that only starts alike', () => {
  const holds = pathMatcher(['//app/main', '-//app/main/docs']);
  const files = ['main/a.js', 'main/docs/a.md', 'main/docs', 'main/docs.md', 'mainline/a.js'];
  expect(files.filter((file) => holds(`//app/${file}`))).toEqual(['main/a.js', 'main/docs.md']);
});
