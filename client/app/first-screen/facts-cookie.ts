import { FACTS_COOKIE } from '../../../models/rules/rendering.ts';
import { served } from '../../api/base-path.ts';
import { readFact } from '../../api/read-fact.ts';
import { readStored, writeStored } from '../../api/storage.ts';

const NAMES_KEY = 'waggle.facts';
const MAX_COOKIE_LENGTH = 1500;
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** The server can do nothing with these, since it has neither the hash nor unsent text. */
const OF_NO_USE = /^(hash|storedUnder):/;

/** Tells the server which facts are unusual here, so that its next page is right. */
export function reportFacts(assumed: readonly string[]): void {
  const { names: reported = [] } = readStored<{ names: string[] }>(NAMES_KEY);
  const facts = [...new Set([...assumed, ...reported])]
    .filter((name) => !OF_NO_USE.test(name))
    .map((name) => [name, readFact(name)] as const)
    .filter(([, value]) => value !== null);

  const encoded = (): string => encodeURIComponent(JSON.stringify(Object.fromEntries(facts)));
  // The longest go first, since those are about a single review.
  facts.sort((one, other) => one.join().length - other.join().length);
  while (encoded().length > MAX_COOKIE_LENGTH) facts.pop();

  writeStored(NAMES_KEY, { names: facts.map(([name]) => name) });
  const secure = location.protocol === 'https:' ? '; secure' : '';
  const options = `path=${served('/')}; max-age=${YEAR_SECONDS}; samesite=lax${secure}`;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `${FACTS_COOKIE}=${encoded()}; ${options}`;
}
