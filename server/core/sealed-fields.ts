// Encrypts an entity's secret fields one by one. An empty field stays empty.
import type { Header } from '../../models/contracts/outbound.ts';
import type { App } from './context.ts';

type Fields<Name extends string> = Record<Name, string>;

/** An unchanged field keeps its ciphertext, so that the audit log can tell which fields changed. */
export async function sealFields<Name extends string>(
  { secrets }: App,
  owner: string,
  texts: Fields<Name>,
  current: Partial<Fields<NoInfer<Name>>> = {},
): Promise<Fields<Name>> {
  const sealed = { ...texts };
  for (const name of Object.keys(texts) as Name[]) {
    const [purpose, stored] = [`${owner}:${name}`, current[name]];
    if (stored && secrets.tryOpen(purpose, stored) === texts[name]) sealed[name] = stored;
    else if (texts[name] !== '') sealed[name] = await secrets.seal(purpose, texts[name]);
  }
  return sealed;
}

/**
 * What the fields are decrypted for. If the key is lost, a call throws, and a form gets empty
 * fields that can be filled in again.
 */
export type SecretUse = 'call' | 'form';

export function openFields<Name extends string>(
  { secrets }: App,
  owner: string,
  sealed: Fields<Name>,
  use: SecretUse,
): Fields<Name> {
  const open = (purpose: string, text: string): string =>
    use === 'call' ? secrets.open(purpose, text) : (secrets.tryOpen(purpose, text) ?? '');
  const entries = Object.entries<string>(sealed);
  return Object.fromEntries(
    entries.map(([name, text]) => [name, text && open(`${owner}:${name}`, text)]),
  ) as Fields<Name>;
}

export function headersAsText(headers: readonly Header[]): string {
  return headers.length > 0 ? JSON.stringify(headers) : '';
}

export function headersFromText(text: string): Header[] {
  return text ? JSON.parse(text) : [];
}
