// All state that belongs to one visitor lives in stores, which are created on first use. The
// browser has one set. A server would activate a new set for each page that it renders.
import type { PageConfig, SessionUser } from '../../models/contracts/people/site.ts';

/** What the app starts from, so that its first render needs no call. */
export interface PageData {
  config: PageConfig;
  user: SessionUser | null;
  csrf: string | null;
  serverId: string;
  /** The path prefix that Waggle is served under, such as `/waggle`, or nothing. */
  basePath: string;
  /** The browser's languages, the most wanted first. */
  languages: readonly string[];
  /** Set if a display link opened the page, which then shows that wall whoever is logged in. */
  displaySecret: string | null;
}

export interface Stores {
  page: PageData;
  /** By the function that created each. */
  instances: Map<() => unknown, unknown>;
}

let active: Stores | undefined;

export function createStores(page: PageData): Stores {
  return { page, instances: new Map() };
}

/** They stay active until the next call, so a server must render its page synchronously. */
export function activateStores(stores: Stores): void {
  active = stores;
}

function activeStores(): Stores {
  if (!active) throw new Error('A store was used before activateStores was called.');
  return active;
}

export function pageData(): PageData {
  return activeStores().page;
}

/** Returns a function that gives the store's instance in the active set. */
export function defineStore<Store>(create: () => Store): () => Store {
  return () => {
    const { instances } = activeStores();
    if (!instances.has(create)) instances.set(create, create());
    return instances.get(create) as Store;
  };
}
