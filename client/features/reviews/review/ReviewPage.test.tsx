// @vitest-environment happy-dom
import { act, cleanup, render, screen } from '@testing-library/react';
import { createMemoryRouter, RouterProvider } from 'react-router';
import { afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { startTestServer } from '../../../../server/testing/test-server.ts';
import { Providers } from '../../../app/Providers.tsx';
import * as diffView from '../../../diff/DiffView.tsx';
import { applyToRoom } from '../../../sync/rooms.ts';
import { startFromServer } from '../../../testing/start.ts';
import * as heading from '../overview/Overview.tsx';
import { ReviewPage } from './ReviewPage.tsx';

describe("an event in a review's room", () => {
  const page = {};

  beforeAll(async () => {
    const server = await startTestServer();
    window.happyDOM.setURL(server.url);
    page.author = await server.admin.addUser('author');
    const tree = await server.admin.addDepotFor(page.author, 'app', { 'file.txt': 'two\n' });
    page.id = await tree.propose('Shout two', { 'file.txt': 'TWO\n' });
    await page.author.comment(page.id, 'In capitals?', {
      file: '//app/main/file.txt',
      rightLine: 1,
    });
    return () => server.stop();
  });

  beforeEach(async () => {
    const { id, author } = page;
    page.room = (await startFromServer(author, id)).rooms[`review:${id}`];
    // All that the page shows is preloaded, and no later reply may cause a render.
    vi.stubGlobal('fetch', () => new Promise(() => undefined));
    page.renders = {
      heading: vi.spyOn(heading, 'Overview'),
      diff: vi.spyOn(diffView, 'DiffView').mockReturnValue(<p>The diff</p>),
    };

    const routes = [{ path: '*', Component: ReviewPage }];
    const router = createMemoryRouter(routes, { initialEntries: [`/reviews/${id}`] });
    await act(async () => render(<RouterProvider router={router} />, { wrapper: Providers }));
    expect(page.renders.diff).toHaveBeenCalled();
    vi.clearAllMocks();
  });

  afterEach(() => {
    cleanup();
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
  });

  async function rendersAfter(type, data) {
    await act(async () => applyToRoom(`review:${page.id}`, { type, data }));
    const { renders } = page;
    return { heading: renders.heading.mock.calls.length, diff: renders.diff.mock.calls.length };
  }

  it('renders the diff but not the heading when a comment changes', async () => {
    const [first] = page.room.comments;
    const comment = { ...first, body: 'Edited', revision: first.revision + 1 };
    expect(await rendersAfter('comment.updated', { comment })).toEqual({ heading: 0, diff: 1 });
  });

  it('renders the heading but not the diff when the review changes', async () => {
    const review = { ...page.room.review, description: 'Whisper two' };
    expect(await rendersAfter('review.updated', { review })).toEqual({ heading: 1, diff: 0 });
    expect(screen.getByRole('heading', { level: 1 }).textContent).toContain('Whisper two');
  });

  it('renders nothing when it is out of date', async () => {
    const review = { ...page.room.review, revision: page.room.review.revision - 1 };
    expect(await rendersAfter('review.updated', { review })).toEqual({ heading: 0, diff: 0 });
  });
});
