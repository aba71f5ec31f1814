// Everything that ties the app to a browser. No other module does any of it on import.
import type { ReviewBootstrap } from '../../models/contracts/reviews/bootstrap.ts';
import { displaySecretIn } from '../../models/rules/feeds/wall.ts';
import { currentPage, served } from '../api/base-path.ts';
import { watchSession } from '../api/login.ts';
import { activateStores, createStores, type PageData } from '../api/stores.ts';
import { preloadReview } from '../features/reviews/review/bootstrap.ts';
import { syncComposers } from '../sync/composers.ts';
import { syncAccounts } from '../sync/directory.ts';
import { syncPresence } from '../sync/presence.ts';
import { syncRooms } from '../sync/rooms.ts';
import { connectSocket } from '../sync/socket.ts';
import { startClock } from '../ui/Time.tsx';
import { initI18n } from './i18n.ts';
import { reloadWhenRestored } from './page-cache.ts';
import { prefetchOnHover } from './prefetch.ts';

/** The server writes it onto `<body>`. */
function readPageData(): PageData {
  const { dataset } = document.body;
  const basePath = dataset.baseUrl ?? '';
  return {
    config: JSON.parse(dataset.config ?? '{}'),
    user: JSON.parse(dataset.user ?? 'null'),
    csrf: dataset.csrf || null,
    serverId: dataset.serverId ?? '',
    basePath,
    languages: navigator.languages,
    displaySecret: displaySecretIn(currentPage(basePath)),
  };
}

/** The server embeds the first screen of a review. Its element is removed, to free the text. */
function takeBootstrap(): ReviewBootstrap | null {
  const element = document.getElementById('opening');
  element?.remove();
  return JSON.parse(element?.textContent ?? 'null');
}

/** The server also answers without the path prefix, to someone who bypasses the proxy. */
function redirectUnderPrefix(basePath: string): void {
  if (`${location.pathname}/`.startsWith(`${basePath}/`)) return;
  location.replace(served(location.pathname + location.search + location.hash));
}

export function startInBrowser(): void {
  const page = readPageData();
  activateStores(createStores(page));
  redirectUnderPrefix(page.basePath);
  initI18n();

  watchSession();
  connectSocket();
  syncRooms();
  syncAccounts();
  syncPresence();
  syncComposers();

  const bootstrap = takeBootstrap();
  if (bootstrap) preloadReview(bootstrap);
  prefetchOnHover();
  reloadWhenRestored();
  startClock();
}
