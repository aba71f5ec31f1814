import { expect, it } from 'vitest';
import { isInCircle } from './followers.ts';

it('finds a circle of followers only for those who are in it', () => {
  const leaders = { ann: 'bob', bob: 'cy', cy: 'ann', dee: 'ann', eve: undefined, fay: 'eve' };
  const people = Object.entries(leaders).map(([user, following]) => ({ user, following }));
  expect(Object.keys(leaders).filter((user) => isInCircle(people, user))).toEqual([
    'ann',
    'bob',
    'cy',
  ]);
});
