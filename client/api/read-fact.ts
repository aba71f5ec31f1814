// It also runs before the app has loaded, so it imports no code.
import type { BrowserFacts } from '../../models/contracts/rendering.ts';

const READERS = {
  /** An entry of local storage. */
  stored: (key: string): string | null => localStorage.getItem(key),
  /** Whether any key in local storage starts so. */
  storedUnder: (prefix: string): string | null =>
    Object.keys(localStorage).some((key) => key.startsWith(prefix)) ? 'yes' : null,
  /** Whether the window fails a media query. */
  unmatched: (query: string): string | null => (matchMedia(query).matches ? null : 'yes'),
  timeZone: (): string => Intl.DateTimeFormat().resolvedOptions().timeZone,
  hash: (): string | null => location.hash || null,
};

export type FactKind = keyof typeof READERS;

/** A fact's name is its kind, a colon, and what it is about. */
export function readFact(name: string): string | null {
  const [kind, ...subject] = name.split(':');
  return READERS[kind as FactKind]?.(subject.join(':')) ?? null;
}

export function areTrue(facts: BrowserFacts): boolean {
  return Object.entries(facts).every(([name, value]) => readFact(name) === value);
}
