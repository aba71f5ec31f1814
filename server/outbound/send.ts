import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import type { OutboundReply, OutboundRequest } from '../../models/contracts/outbound.ts';
import type { OutboundPolicy } from '../core/outbound/allow-list.ts';
import { routeTo } from '../core/outbound/route.ts';
import { describeLimit } from '../core/parse.ts';

const KEPT_BYTES = 8 * 1024;
const MAX_BYTES = 1024 * 1024;

export class EndlessReply extends Error {}

async function readReply(message: IncomingMessage, keptBytes: number): Promise<OutboundReply> {
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of message as AsyncIterable<Buffer>) {
    if (size < keptBytes) kept.push(chunk.subarray(0, keptBytes - size));
    size += chunk.length;
    const limit = Math.max(MAX_BYTES, keptBytes);
    if (size > limit) throw new EndlessReply(`The reply went on past ${describeLimit(limit)}.`);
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
  keptBytes = KEPT_BYTES,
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
  return readReply(message, keptBytes);
}
