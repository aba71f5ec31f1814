import { describe, expect, it } from 'vitest';
import { facetsOfPath, listedPaths, MAX_PATHS, pathFacets } from './review-paths.ts';
import { parseSearch, refinesLastWord } from './review-search.ts';

const scope = { viewer: 'ann', groups: ['qa'] };

describe('a search', () => {
  it.each([
    ['author:bob  login form', { author: ['bob'], keywords: 'login form' }],
    ['Author:me reviewer:@me author:"me"', { author: ['ann', 'me'], participants: ['ann'] }],
    [
      'reviewer:qa reviewer:@qa reviewer:@@ops',
      { participants: ['swarm-group-qa', 'qa', 'swarm-group-ops'] },
    ],
    ['label:"needs docs" label:“a b” label：bug', { label: ['needs docs', 'a b', 'bug'] }],
    ['is:DRAFT tests:fail', { is: ['draft'], tests: ['fail'] }],
    ['path:src/** path:"a *.txt"', { path: ['src/**', 'a *.txt'] }],
    ['fix: std::map https://a.b x:12 5"', { keywords: 'fix: std::map https://a.b x:12 5"' }],
    ['"todo:later"', { keywords: 'todo:later' }],
    ['  ', {}],
  ])('reads %s', (text, criteria) => {
    expect(parseSearch(text, scope)).toEqual({ criteria });
  });

  it.each([
    ['autor:bob', 'unknown'],
    ['-label:bug', 'unknown'],
    ['constructor:x', 'unknown'],
    ['author:', 'empty'],
    ['label:""', 'empty'],
    ['label:"needs', 'openQuote'],
    ['tests:failed', 'badChoice'],
    ['path:*.ts', 'wildcard'],
    ['author:me', 'needsLogin'],
  ])('names what is wrong with %s', (word, kind) => {
    const { problem } = parseSearch(`login ${word}`, { ...scope, viewer: null });
    expect(problem).toMatchObject({ kind, word });
  });

  it.each([
    ['log', 'login', true],
    ['', 'login', false],
    ['author:bob', 'author:bob is:draft', false],
    ['author:bob', 'is:draft', false],
  ])('from "%s" to "%s" shares a step of history: %s', (before, after, shares) => {
    expect(refinesLastWord(before, after)).toBe(shares);
  });
});

describe('the paths of a review', () => {
  const changes = (files, path) =>
    facetsOfPath(path).some((facet) => pathFacets(listedPaths(files)).includes(facet));

  it.each(['src', '/src/', './src/app', 'src/...', 'src/**', 'src/app/a.ts', '/'])(
    'match %s',
    (path) => expect(changes(['src/app/a.ts'], path)).toBe(true),
  );

  it.each(['sr', 'app', 'src/app/a.tsx', 'src/app/a.ts/b', 'SRC'])('do not match %s', (path) => {
    expect(changes(['src/app/a.ts'], path)).toBe(false);
  });

  it('stay few, and still match every file', () => {
    const many = (folder) => Array.from({ length: 500 }, (_, n) => `${folder}${n}.ts`);
    const files = ['README.md', ...many('src/made/')];
    expect(listedPaths(files)).toEqual(['README.md', 'src/made/']);
    expect(changes(files, 'src/made/7.ts')).toBe(true);
    expect(changes(files, 'src/other')).toBe(false);
    expect(listedPaths(many('')).length).toBeLessThanOrEqual(MAX_PATHS);
    expect(changes(many(''), '7.ts')).toBe(true);
  });
});
