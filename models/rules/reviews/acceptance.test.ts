import { expect, it } from 'vitest';
import { unacceptedWriters } from './acceptance.ts';

const by = (user, ...writers) => ({ user, writers, difference: 1 });

it.each([
  ['the author', [by('ann')], null, []],
  ['a saver and a typist', [by('ann'), by('cat', 'bob')], null, ['cat', 'bob']],
  ['a typist, saved by the author', [by('ann'), by('ann', 'bob')], null, []],
  ['a typist, saved by an agent', [by('ann'), by('bot', 'bob')], null, ['bob']],
  ['a colleague, then an agent', [by('ann'), by('bob'), by('bot')], null, ['bob']],
  ['a colleague, accepted, then an agent', [by('ann'), by('bob'), by('bot')], 2, []],
  ['a colleague, then another', [by('ann'), by('bob'), by('cat')], null, ['cat']],
  ['a colleague, then a clean update', [by('ann'), by('bob'), { user: 'ann' }], null, ['bob']],
])('a change by %s', (_, versions, version, expected) => {
  const review = { author: 'ann', versions, accepted: version && { user: 'ann', version } };
  expect(unacceptedWriters(review, new Set(['bot']))).toEqual(expected);
});
