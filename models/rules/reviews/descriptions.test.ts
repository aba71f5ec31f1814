import { describe, expect, it } from 'vitest';
import { depotNameFor } from '../repositories/depot-path.ts';
import { withoutCredentials } from '../repositories/depots.ts';
import { truncate } from '../truncate.ts';
import { findKeyword, withoutJobLines, withoutKeyword, withTick } from './descriptions.ts';

describe('a keyword', () => {
  it.each([
    ['Fix #review', { kind: 'request' }],
    ['Fix (#REVIEW).', { kind: 'request' }],
    ['[review] Fix #review-3', { kind: 'request' }],
    ['Fix #review-12, #review', { kind: 'update', review: 12 }],
    ['Fix\n\n#replace-7', { kind: 'update', review: 7, mode: 'replace' }],
    ['Fix [review-9]', { kind: 'update', review: 9 }],
    ['#review #wip', { kind: 'wip' }],
    ['See page#review, #reviewer and a [review] link', null],
  ])('in "%s" is %j', (description, keyword) => {
    expect(findKeyword(description)).toEqual(keyword);
  });

  it('leaves a description only at its ends', () => {
    expect(withoutKeyword('#review Fix the #review button\n\n#review\n')).toBe(
      'Fix the #review button',
    );
  });
});

describe('cutting text', () => {
  it('never leaves half a character', () => {
    expect(truncate('a🐝', 2)).toBe('a');
  });
});

describe("an import's source", () => {
  it.each([
    ['https://example.com/team/app.git', 'app'],
    ['git@example.com:app.git', 'app'],
    ['"/srv/My App/.git/"', 'My-App'],
    [' /srv/設計/ ', '設計'],
  ])('%s suggests the name %s', (source, name) => {
    expect(depotNameFor(source)).toBe(name);
  });

  it('is shown without its password, even one with an @ in it', () => {
    expect(withoutCredentials('https://me:p@ss@example.com/a@b')).toBe('https://example.com/a@b');
  });
});

it.each([
  ['Fixes: job000002', ''],
  ['Why\n\nJobs: job1, job2\nChange-Id: I1', 'Why\n\nChange-Id: I1'],
  ['Fixes: job1, in part', 'Fixes: job1, in part'],
  ['Fixes: job1\n\nis how to name one', 'Fixes: job1\n\nis how to name one'],
])('shows the body %j as %j beside its jobs', (body, shown) => {
  expect(withoutJobLines(body)).toBe(shown);
});

describe('a tick', () => {
  it('changes the item that was clicked, past its twins and lines that are not shown', () => {
    const lines = (last) => `- [ ] a\n\n\n- [ ] a\n\nJobs: job000001\n${last}`;
    expect(withTick(lines('- [ ] a'), 3, true)).toBe(lines('- [x] a'));
    expect(withTick('Title\n1. [X] see [x]', 1, false)).toBe('Title\n1. [ ] see [x]');
  });
});
