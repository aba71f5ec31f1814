// Renders a page on the server, in a thread of its own and one page at a time.

import { prerender } from 'react-dom/static';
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
import { fetchRoom } from '../../sync/rooms.ts';
import { locale } from '../../ui/locale.ts';
import { loadEmoji, loadMarkdownParser } from '../../ui/markdown/use-parsed.ts';
import { App } from '../App.tsx';
import { initI18n, loadLanguage } from '../i18n.ts';
import { loadPageAt, routes } from '../routes.tsx';
import { askThrough } from './questions.ts';

initI18n();

/** Waits for all even after a failure, or the rest would write to the next visitor's stores. */
async function allOrFirstFailure(work: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}

async function renderAt(url: string, basePath: string, signal: AbortSignal): Promise<string> {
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
  // An error ends the whole render, and is thrown from it.
  const options = { signal, onError: (): void => undefined };
  const { prelude } = await prerender(<App router={router} />, options);
  signal.throwIfAborted();
  return new Response(prelude).text();
}

/** Null if the server refused anything that the page asked for. The browser then shows why. */
export default async function render(job: RenderJob): Promise<RenderedScreen | null> {
  const { url, page, facts, port } = job;
  const assumed: BrowserFacts = {};
  const failure = new AbortController();

  function assume(name: string): string | null {
    assumed[name] = facts[name] ?? null;
    return assumed[name];
  }
  function waitFor(reading: Promise<unknown>): never {
    throw reading.catch((error: unknown) => failure.abort(error));
  }
  const server = { ask: askThrough(port), assume, waitFor };
  activateStores(createStores({ ...page, displaySecret: null, server }));

  try {
    const html = await renderAt(url, page.basePath, failure.signal);
    return { html, language: locale().language, cache: exportCache(), assumed };
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  } finally {
    // Nothing of this page may go on once the next visitor's stores are active.
    failure.abort();
    port.onmessage = null;
    queryClient().clear();
  }
}
