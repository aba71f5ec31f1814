// Everything that ties the app to a browser. No other module does any of it on import.

import { displaySecretIn } from '../../models/rules/feeds/wall.ts';
import { currentPage, served } from '../api/base-path.ts';
import { importCache } from '../api/cache-transfer.ts';
import { watchSession } from '../api/login.ts';
import { activateStores, createStores, type Page } from '../api/stores.ts';
import { syncComposers } from '../sync/composers.ts';
import { syncDirectory } from '../sync/directory.ts';
import { syncPresence } from '../sync/presence.ts';
import { syncRooms } from '../sync/rooms.ts';
import { hideInputMethodKeys } from '../ui/keyboard/input-method.ts';
import { startClock } from '../ui/Time.tsx';
import { READY_EVENT } from './first-screen/handover.ts';
import { initI18n } from './i18n.ts';
import { reloadWhenRestored } from './page-cache.ts';
import { prefetchOnHover } from './prefetch.ts';

/** The server writes it onto `<body>`. */
function readPageData(): Page {
  const { dataset } = document.body;
  const basePath = dataset.baseUrl ?? '';
  return {
    config: JSON.parse(dataset.config ?? '{}'),
    user: JSON.parse(dataset.user ?? 'null'),
    csrf: dataset.csrf || null,
    serverId: dataset.serverId ?? '',
    basePath,
    languages: JSON.parse(dataset.languages ?? '[]'),
    displaySecret: displaySecretIn(currentPage(basePath)),
  };
}

/** The element is removed, to free its text. */
function takeCache(): void {
  const element = document.getElementById('cache');
  element?.remove();
  importCache(element?.textContent ?? '[]');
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
  takeCache();

  watchSession(new Promise((resolve) => document.addEventListener(READY_EVENT, resolve)));
  syncRooms();
  syncDirectory();
  syncPresence();
  syncComposers();

  hideInputMethodKeys();
  prefetchOnHover();
  reloadWhenRestored();
  startClock();
}
