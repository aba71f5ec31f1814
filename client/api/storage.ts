import { useLocalStorage } from '@mantine/hooks';
import { browserFact } from './browser-facts.ts';

/** Reads an object from local storage. A missing or unreadable one is empty. */
export function readStored<Value>(key: string): Partial<Value> {
  try {
    return { ...JSON.parse(browserFact('stored', key) ?? '{}') };
  } catch {
    return {};
  }
}

/** Null removes the key. */
export function writeStoredText(key: string, text: string | null): void {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    // Storage is full, so the choice lasts only as long as the page.
  }
}

export function writeStored(key: string, value: object): void {
  const text = JSON.stringify(value);
  writeStoredText(key, text === '{}' ? null : text);
}

/** A choice of one word that this browser remembers. It is null until one is made. */
export function useStoredChoice(
  key: string,
): [choice: string | null, choose: (choice: string) => void] {
  const [choice, choose] = useLocalStorage<string | null>({
    key,
    // The server has no storage, and gets this.
    defaultValue: browserFact('stored', key) ?? undefined,
    getInitialValueInEffect: false,
    serialize: (value) => value ?? '',
    deserialize: (text) => text ?? null,
  });
  return [choice ?? null, choose];
}
