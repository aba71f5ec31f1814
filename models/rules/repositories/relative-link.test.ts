import { expect, it } from 'vitest';
import { resolveLink } from './relative-link.ts';

it.each([
  ['b.md', { path: 'docs/b.md', hash: '' }],
  ['./sub/../a%20b.md?raw=true#top', { path: 'docs/a b.md', hash: '#top' }],
  ['/src/', { path: 'src', hash: '' }],
  ['../../../other', { path: 'other', hash: '' }],
  ['100%.txt', { path: 'docs/100%.txt', hash: '' }],
  ['#top', null],
  ['//example.com/a', null],
  ['mailto:a@example.com', null],
])('the link %s in docs/a.md stays within its branch', (link, target) => {
  expect(resolveLink('docs/a.md', link)).toEqual(target);
});
