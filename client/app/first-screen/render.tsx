// Renders a page on the server, in a thread of its own and one page at a time.

import { type Query, skipToken } from '@tanstack/react-query';
import { renderToString } from 'react-dom/server';
import { createMemoryRouter } from 'react-router';
import type {
  BrowserFacts,
  RenderedScreen,
  RenderJob,
} from '../../../models/contracts/rendering.ts';
import { dependOnFact } from '../../api/browser-facts.ts';
import { exportCache } from '../../api/cache-transfer.ts';
import { Failure } from '../../api/failure.ts';
import { prefetchPreferences } from '../../api/preferences.ts';
import { queryClient } from '../../api/queries.ts';
import { activateStores, createStores } from '../../api/stores.ts';
import { fetchReview } from '../../features/reviews/review/bootstrap.ts';
import { emptyRooms, fetchRoom } from '../../sync/rooms.ts';
import { locale } from '../../ui/locale.ts';
import { loadEmoji, loadMarkdownParser } from '../../ui/markdown/use-parsed.ts';
import { App } from '../App.tsx';
import { initI18n, loadLanguage } from '../i18n.ts';
import { loadPageAt, routes } from '../routes.tsx';
import { askThrough } from './questions.ts';

/** What a render asked for can make the next ask for more. The home page takes four. */
const MAX_RENDERS = 6;

/** These only fill in counters, which move nothing. */
const LATER_ROOMS = /^(inbox|turns):|^edits$/;

initI18n();

function isUnread({ state, options }: Query): boolean {
  const isEnabled = !('enabled' in options) || options.enabled !== false;
  const canFetch = options.queryFn !== undefined && options.queryFn !== skipToken;
  return state.status === 'pending' && isEnabled && canFetch;
}

/** Reads what the last render lacked, and says whether that was anything. */
async function fetchMissing(): Promise<boolean> {
  const rooms = emptyRooms().filter((name) => !LATER_ROOMS.test(name));
  const queries = queryClient().getQueryCache().findAll({ predicate: isUnread });
  await allOrFirstFailure([...rooms.map(fetchRoom), ...queries.map((query) => query.fetch())]);
  return rooms.length + queries.length > 0;
}

/** Waits for all even after a failure, or the rest would write to the next visitor's stores. */
async function allOrFirstFailure(work: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}

async function renderAt(url: string, basePath: string): Promise<string> {
  const [path = ''] = url.split('?');
  await allOrFirstFailure([
    fetchReview(path),
    fetchRoom('directory'),
    prefetchPreferences(),
    loadPageAt(path),
    loadLanguage(),
    loadMarkdownParser(),
    loadEmoji(),
  ]);
  dependOnFact('hash');

  const router = createMemoryRouter(routes, {
    basename: basePath || '/',
    initialEntries: [basePath + url],
  });
  for (let count = 1; ; count += 1) {
    const html = renderToString(<App router={router} />);
    if (count === MAX_RENDERS || !(await fetchMissing())) return html;
  }
}

/** Null if the server refused anything that the page asked for. The browser then shows why. */
export default async function render(job: RenderJob): Promise<RenderedScreen | null> {
  const { url, page, facts, port } = job;
  const assumed: BrowserFacts = {};
  function assume(name: string): string | null {
    assumed[name] = facts[name] ?? null;
    return assumed[name];
  }
  const server = { ask: askThrough(port), assume };
  activateStores(createStores({ ...page, displaySecret: null, server }));

  try {
    const html = await renderAt(url, page.basePath);
    return { html, language: locale().language, cache: exportCache(), assumed };
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  } finally {
    queryClient().clear();
  }
}
