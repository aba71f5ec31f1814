import { describe, expect, it } from 'vitest';
import { matchStack } from './stacks.ts';

const like = (name) => ({ changeId: null, title: name, origin: name, paths: [name] });
const open = (review, name, more = {}) => ({
  ...like(name),
  review,
  stack: 's',
  commits: [],
  ...more,
});
const pushed = (name, more = {}) => ({
  ...like(name),
  commit: name,
  result: `new ${name}`,
  ...more,
});
const match = (commits, reviews) => Object.fromEntries(matchStack(commits, reviews));

describe('a pushed commit', () => {
  const reviews = [open(1, 'a'), open(2, 'b')];

  it('is known by its Change-Id, whatever else has changed', () => {
    const id = { changeId: 'I1' };
    expect(match([pushed('x', id)], [open(1, 'a', id)])).toEqual({ x: 1 });
    expect(match([pushed('a', { changeId: 'I2' })], [open(1, 'a', id)])).toEqual({});
  });

  it('is known when reworded or redone only beside another of its stack', () => {
    for (const change of [{ title: 'new' }, { origin: 'later' }]) {
      expect(match([pushed('b', change)], reviews)).toEqual({});
      expect(match([pushed('a'), pushed('b', change)], reviews)).toEqual({ a: 1, b: 2 });
      const elsewhere = pushed('b', { ...change, paths: ['other'] });
      expect(match([pushed('a'), elsewhere], reviews)).toEqual({ a: 1 });
    }
  });

  it('is known by itself when only reworded, or reworded in a later amend', () => {
    const same = { result: 'the same' };
    expect(match([pushed('b', { title: 'new', ...same })], [open(2, 'b', same)])).toEqual({ b: 2 });
    expect(match([pushed('b', { title: 'new', isRewritten: true })], reviews)).toEqual({ b: 2 });
  });

  it('continues nothing where two could be meant', () => {
    expect(match([pushed('a'), pushed('a', { commit: 'twin' })], reviews)).toEqual({});
    expect(match([pushed('a')], [...reviews, open(3, 'a')])).toEqual({});
  });
});
