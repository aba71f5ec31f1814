import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import type { OutboundReply, OutboundRequest } from '../../models/contracts/outbound.ts';
import type { OutboundPolicy } from '../core/outbound/allow-list.ts';
import { routeTo } from '../core/outbound/route.ts';

const KEPT_BYTES = 8 * 1024;
const MAX_BYTES = 1024 * 1024;

export class EndlessReply extends Error {}

async function readReply(message: IncomingMessage): Promise<OutboundReply> {
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of message as AsyncIterable<Buffer>) {
    if (size < KEPT_BYTES) kept.push(chunk.subarray(0, KEPT_BYTES - size));
    size += chunk.length;
    if (size > MAX_BYTES) throw new EndlessReply();
  }
  const headers = Object.entries(message.headers).map(([name, value]) => [name, String(value)]);
  return {
    status: message.statusCode ?? 0,
    headers: Object.fromEntries(headers),
    body: Buffer.concat(kept).toString(),
  };
}

/** One request and its reply, on a connection of its own. */
export async function send(
  { method, url: address, headers, body }: OutboundRequest,
  policy: OutboundPolicy,
  signal: AbortSignal,
): Promise<OutboundReply> {
  const url = new URL(address);
  const route = await routeTo(url, policy);
  const options = {
    ...route,
    method,
    headers: { 'User-Agent': 'Waggle', ...route.headers, ...headers },
    signal,
  };
  const request = url.protocol === 'https:' ? secureRequest : plainRequest;
  const message = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, options, resolve)
      .on('error', reject)
      .end(body || undefined);
  });
  return readReply(message);
}
