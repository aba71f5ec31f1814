import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseJobQuery } from './job-query.ts';
import { DEFAULT_SPEC, jobsNamedIn } from './jobs.ts';

const parse = (text) => parseJobQuery(text, DEFAULT_SPEC);
const word = (...parts) => ({ kind: 'match', field: null, parts });
const escaped = (text) => text.replace(/[\s()&|^\\<>=*]/gu, '\\$&');

function printed(query) {
  if (query.kind === 'match') return query.parts.map(escaped).join('*');
  if (query.kind === 'not') return `^${printed(query.of)}`;
  return `(${query.of.map(printed).join(query.kind === 'or' ? '|' : ' ')})`;
}

describe('a job query', () => {
  it.each([
    ['a b&c', '(a b c)'],
    ['a b|c d', '(a (b|c) d)'],
    ['(a b) | c', '((a b)|c)'],
    ['a ^b', '(a ^b)'],
    ['a&^(b|c)', '(a ^(b|c))'],
    ['a\\|b', 'a\\|b'],
  ])('reads %s as %s', (text, tree) => {
    expect(printed(parse(text).query)).toBe(tree);
  });

  it.each([
    ['^a', /can only narrow/],
    ['a|^b', /can only narrow/],
    ['a |', /ends where a word/],
    ['a & & b', /missing before &/],
    ['(a', /never closed/],
    ['a)', /no \( before it/],
    ['a\\', /backslash/],
    ['status=', /needs a field before it and a value/],
    ['colour=red', /no field colour. They have Job, Status/],
    ['date>2011/02/30', /is not a date/],
    ['a\0', /not text/],
    ['a '.repeat(33), /at most 32 terms/],
    [`${'('.repeat(9)}a${')'.repeat(9)}`, /at most 8 deep/],
    ['a'.repeat(1001), /at most 1000 characters/],
  ])('refuses %j', (text, reason) => {
    expect(parse(text).error).toMatch(reason);
  });

  it('reads any tree back from its text, whatever its words hold', () => {
    const text = fc.string({ minLength: 1, maxLength: 6 });
    const leaf = fc.array(text, { minLength: 1, maxLength: 3 }).map((parts) => word(...parts));
    const joining = (part) =>
      fc.oneof(
        part,
        fc.tuple(fc.constantFrom('and', 'or'), part, part).map(([kind, ...of]) => ({ kind, of })),
        fc.tuple(part, part).map(([a, b]) => ({ kind: 'and', of: [a, { kind: 'not', of: b }] })),
      );
    fc.assert(
      fc.property(joining(joining(joining(leaf))), (query) => {
        expect(parse(printed(query))).toEqual({ query });
      }),
    );
  });

  it('gives a tree or a reason for any text', () => {
    const pieces = [...'()&|^\\<>=* a\n', 'date', 'status', '2011/07/15', '\ud800'];
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (text) => {
        const { query, error } = parse(text);
        expect(query?.kind ?? error).toMatch(/./);
      }),
      { numRuns: 2000 },
    );
  });
});

describe('a description', () => {
  it('names jobs only in its trailers', () => {
    const text = 'Like job000009\n\nFixes: job000001, JOB2\njobs: job000001 job000003x #4';
    expect(jobsNamedIn(text)).toEqual([1, 2]);
  });
});
