// Requests are signed by the Standard Webhooks convention, which receivers have libraries for.
import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import type {
  Exchange,
  OutboundReply,
  OutboundRequest,
} from '../../../../models/contracts/outbound.ts';
import type { StoredDelivery } from '../../../../models/db/schemas/feeds.ts';
import { now } from '../../../core/clock.ts';
import type { Target } from './secrets.ts';

const PREFIX = 'whsec_';
const HIDDEN = '[hidden]';

/** A shorter secret is not masked, since it would match all over a reply. */
const MIN_SECRET_LENGTH = 6;

export type Message = Pick<StoredDelivery, 'messageId' | 'body'>;

export function newSigningSecret(): string {
  return PREFIX + randomBytes(32).toString('base64');
}

export function newMessage(payload: object): Message {
  return { messageId: `msg_${randomUUID()}`, body: JSON.stringify(payload) };
}

export function signedRequest(
  { url, headers, secret }: Target,
  { messageId, body }: Message,
): OutboundRequest {
  const timestamp = String(now());
  const key = Buffer.from(secret.slice(PREFIX.length), 'base64');
  const signature = createHmac('sha256', key)
    .update(`${messageId}.${timestamp}.${body}`)
    .digest('base64');
  return {
    method: 'POST',
    url,
    headers: {
      'Content-Type': 'application/json',
      ...Object.fromEntries(headers.map(({ name, value }) => [name, value])),
      'webhook-id': messageId,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${signature}`,
    },
    body,
  };
}

/** Masks secrets in a reply. Error pages and redirects often repeat the request. */
function withoutEchoes(reply: OutboundReply, { url, headers }: Target): OutboundReply {
  const { pathname, search } = new URL(url);
  const secrets = [pathname, search, ...headers.map(({ value }) => value)];
  const scrub = (text: string): string =>
    secrets
      .filter(({ length }) => length >= MIN_SECRET_LENGTH)
      .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  const scrubbed = Object.entries(reply.headers).map(([name, value]) => [name, scrub(value)]);
  return { ...reply, headers: Object.fromEntries(scrubbed), body: scrub(reply.body) };
}

/** For the log. A Slack address is a secret in itself, so only its host is kept. */
export function withoutSecrets({ request, reply, ...outcome }: Exchange, target: Target): Exchange {
  const hidden = Object.fromEntries(target.headers.map(({ name }) => [name, HIDDEN]));
  const url = `${new URL(target.url).origin}/${HIDDEN}`;
  return {
    ...outcome,
    request: { ...request, url, headers: { ...request.headers, ...hidden }, body: '' },
    reply: reply && withoutEchoes(reply, target),
  };
}
