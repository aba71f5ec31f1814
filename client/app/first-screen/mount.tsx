import i18next from 'i18next';
import { type ReactNode, useEffect } from 'react';
import { flushSync } from 'react-dom';
import { createRoot, hydrateRoot } from 'react-dom/client';
import { createBrowserRouter } from 'react-router';
import { currentPage } from '../../api/base-path.ts';
import { areTrue } from '../../api/read-fact.ts';
import { pageData } from '../../api/stores.ts';
import { connectSocket } from '../../sync/socket.ts';
import { preloadParts } from '../../ui/lazy-part.tsx';
import { locale } from '../../ui/locale.ts';
import { loadMarkdownParser } from '../../ui/markdown/use-parsed.ts';
import { App } from '../App.tsx';
import { loadLanguage } from '../i18n.ts';
import { loadPageAt, routes } from '../routes.tsx';
import { reportFacts } from './facts-cookie.ts';
import { assumedFacts, READY_EVENT } from './handover.ts';

/** By then the socket has connected, and the code has its colours. */
const PRELOAD_AFTER_MS = 1500;

function Ready({ onReady, children }: { onReady?(): void; children: ReactNode }): ReactNode {
  useEffect(() => {
    onReady?.();
    document.body.dataset.ready = '';
    document.dispatchEvent(new Event(READY_EVENT));
    void loadMarkdownParser();
    setTimeout(preloadParts, PRELOAD_AFTER_MS);
  }, [onReady]);
  return children;
}

/** Takes over the server's HTML if that is what the browser would render, and else replaces it. */
export async function mountApp(): Promise<void> {
  const root = document.getElementById('app') as HTMLElement;
  const assumed = assumedFacts(root);
  const isUsable = (): boolean => assumed !== null && areTrue(assumed);
  // No event may change the stores while React compares them with the server's HTML.
  if (!assumed) connectSocket();
  // After a failure the router tries again, and reports it.
  const loadingPage = loadPageAt(currentPage().pathname).catch(() => undefined);
  await Promise.all([loadingPage, loadLanguage(), isUsable() || loadMarkdownParser()]);

  document.documentElement.lang = i18next.resolvedLanguage ?? 'en';

  // The reader's language may have failed to load, and the server's HTML is in that language.
  const isKept = isUsable() && i18next.hasResourceBundle(locale().language, 'translation');
  const router = createBrowserRouter(routes, {
    basename: pageData().basePath || '/',
    // Without it the router would scroll back to the top, though someone may be reading by now.
    hydrationData: isKept ? {} : undefined,
  });
  const app = (
    <Ready onReady={assumed ? connectSocket : undefined}>
      <App router={router} />
    </Ready>
  );
  if (isKept) hydrateRoot(root, app, { onRecoverableError: (error) => console.error(error) });
  else {
    root.hidden = false;
    // Synchronously, or the first paint would queue behind the socket's first messages.
    flushSync(() => createRoot(root).render(app));
  }
  if (assumed) reportFacts(Object.keys(assumed));
}
