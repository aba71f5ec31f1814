// @vitest-environment happy-dom
import { cleanup, render, screen } from '@testing-library/react';
import { MemoryRouter } from 'react-router';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { preloadReply } from '../../api/queries.ts';
import { Providers } from '../../app/Providers.tsx';
import { startStores } from '../../testing/start.ts';
import { Markdown } from './Markdown.tsx';
import { loadMarkdownParser } from './use-parsed.ts';

const TEXT = 'Fixes #7366 in 1234567 and `ABCDEF1`, which defaced 7654321.';

beforeEach(async () => {
  await startStores();
  await loadMarkdownParser();
  const commits = ['1234567a', 'abcdef10', 'abcdef11'].map((commit) => ({
    commit,
    url: '/changes/5',
  }));
  const ids = ['1234567', 'abcdef1', 'defaced', '7654321'];
  preloadReply('GET /commits', { query: { ids } }, { commits });
});
afterEach(cleanup);

function linksIn(markdown) {
  render(<MemoryRouter>{markdown}</MemoryRouter>, { wrapper: Providers });
  return screen
    .getAllByRole('link')
    .map((link) => `${link.textContent} ${link.getAttribute('href')}`);
}

it('links only the words that are commits, and an ambiguous one to a choice', () => {
  expect(linksIn(<Markdown text={TEXT} />)).toEqual([
    '#7366 /reviews/7366',
    '1234567 /changes/5',
    'ABCDEF1 /commits/abcdef1',
  ]);
});

it("follows the former host's numbers in an imported text, and none of its names", () => {
  const replies = [
    { review: 40, url: null },
    { review: null, url: 'https://example.com/team/app/issues/2' },
    { review: null, url: null },
  ];
  replies.forEach((reply, index) => {
    const params = { name: 'app', number: index + 1 };
    preloadReply('GET /depots/:name/pulls/:number', { params }, reply);
  });
  expect(linksIn(<Markdown text="#1, #2, #3, @4 and @kim" importedInto="app" />)).toEqual([
    '#1 /reviews/40',
    '#2 https://example.com/team/app/issues/2',
  ]);
});

it('links the tickets of a tracker that is set, and no other word of their shape', () => {
  preloadReply('GET /trackers', {}, { links: ['ABC https://example.com/ABC-{id}'] });
  expect(linksIn(<Markdown text="ABC-12, UTF-8, XABC-1, ABC-1.2 and `ABC-3`" />)).toEqual([
    'ABC-12 https://example.com/ABC-12',
  ]);
});
