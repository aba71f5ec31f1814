// All state that belongs to one visitor lives in stores, which are created on first use. The
// browser has one set. The server activates a new set for each page that it renders.
import type { PageData, Question } from '../../models/contracts/rendering.ts';

/** What stands in for the network and the browser while the server renders. */
export interface ServerSide {
  ask(question: Question): Promise<unknown>;
  assume(fact: string): string | null;
  /** Suspends the component that is being rendered until `reading` is done. */
  waitFor(reading: Promise<unknown>): never;
}

export interface Page extends PageData {
  /** Set if a display link opened the page, which then shows that wall whoever is logged in. */
  displaySecret: string | null;
  /** Absent in a browser. */
  server?: ServerSide;
}

export interface Stores {
  page: Page;
  /** By the function that created each. */
  instances: Map<() => unknown, unknown>;
}

let active: Stores | undefined;

export function createStores(page: Page): Stores {
  return { page, instances: new Map() };
}

/** They stay active until the next call, so the server renders one page at a time. */
export function activateStores(stores: Stores): void {
  active = stores;
}

function activeStores(): Stores {
  if (!active) throw new Error('A store was used before activateStores was called.');
  return active;
}

export function pageData(): Page {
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
