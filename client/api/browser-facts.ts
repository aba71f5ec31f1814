// A render must learn about the browser only from here. The server notes each fact that it had to
// assume, and the browser keeps the server's HTML only if they are all true.
import { useCallback, useSyncExternalStore } from 'react';
import { type FactKind, readFact } from './read-fact.ts';
import { pageData } from './stores.ts';

export function browserFact(kind: FactKind, subject = ''): string | null {
  const { server } = pageData();
  const name = `${kind}:${subject}`;
  return server ? server.assume(name) : readFact(name);
}

/** For what the browser reads in another way, such as the hash, which comes from the router. */
export function dependOnFact(kind: FactKind, subject = ''): void {
  pageData().server?.assume(`${kind}:${subject}`);
}

/** Whether the window is at least this wide. Until it knows better, the server assumes that it is. */
export function useIsAsWideAs(pixels: number): boolean {
  const query = `(width >= ${pixels}px)`;
  const listen = useCallback(
    (notify: () => void) => {
      const media = matchMedia(query);
      media.addEventListener('change', notify);
      return (): void => media.removeEventListener('change', notify);
    },
    [query],
  );
  const matches = (): boolean => browserFact('unmatched', query) === null;
  return useSyncExternalStore(listen, matches, matches);
}

function neverChanges(): () => void {
  return () => undefined;
}

/** False on the server, and in the render that takes over its HTML. */
export function useIsHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
