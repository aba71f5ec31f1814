import { expect, it } from 'vitest';
import { Directory } from '../../models/rules/teams/directory.ts';
import { likenessAbout } from './likeness.ts';

const directory = new Directory({
  groups: [{ id: 'qa', users: ['ann', 'bob', 'cat', 'dan'], owners: ['cat'] }],
  projects: [{ id: 'app', members: [], branches: [{ moderators: ['eve'] }] }],
  depots: [{ name: 'secret', readers: ['fay'], writers: null }],
});
const likeness = likenessAbout({ review: { participants: [{ id: 'dan' }] } });
const keyOf = (id, rights = {}) => likeness({ id, role: 'user', directory, ...rights });

it('takes those for alike who are listed in the same places, or nowhere', () => {
  expect(keyOf('ann')).toBe(keyOf('bob'));
  expect(keyOf('gus')).toBe(keyOf('hal'));
});

it('tells apart whoever a rule could', () => {
  const keys = [
    ...['ann', 'cat', 'dan', 'eve', 'fay', 'gus', null].map((id) => keyOf(id)),
    keyOf('gus', { role: 'admin' }),
    keyOf('gus', { limits: { readOnly: true } }),
    keyOf('gus', { directory: new Directory({}, 'later') }),
  ];
  expect(new Set(keys).size).toBe(keys.length);
});
