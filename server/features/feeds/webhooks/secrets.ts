import type { Exchange, Header } from '../../../../models/contracts/outbound.ts';
import type { StoredDelivery, StoredWebhook } from '../../../../models/db/schemas/feeds.ts';
import type { App } from '../../../core/context.ts';
import {
  headersAsText,
  headersFromText,
  openFields,
  type SecretUse,
  sealFields,
} from '../../../core/sealed-fields.ts';

export interface Target {
  url: string;
  headers: Header[];
  secret: string;
}

type Sealed = StoredWebhook['sealed'];

export function sealAddress(
  app: App,
  id: number,
  { url, headers = [] }: { url: string; headers?: Header[] },
  current?: Sealed,
): Promise<Omit<Sealed, 'secret'>> {
  return sealFields(app, `webhook:${id}`, { url, headers: headersAsText(headers) }, current);
}

export function sealSecret(app: App, id: number, secret: string): Promise<Pick<Sealed, 'secret'>> {
  return sealFields(app, `webhook:${id}`, { secret });
}

export function openTarget(app: App, { id, sealed }: StoredWebhook, use: SecretUse): Target {
  const { headers, ...target } = openFields(app, `webhook:${id}`, sealed, use);
  return { ...target, headers: headersFromText(headers) };
}

/** The exchange is encrypted: it names the receiver's host, and the reply may repeat a secret. */
export function sealExchange(
  { secrets }: App,
  delivery: number,
  exchange: Exchange,
): Promise<string> {
  return secrets.seal(`delivery:${delivery}`, JSON.stringify(exchange));
}

export function openExchange({ secrets }: App, { id, exchange }: StoredDelivery): Exchange | null {
  const text = exchange && secrets.tryOpen(`delivery:${id}`, exchange);
  return text ? JSON.parse(text) : null;
}
