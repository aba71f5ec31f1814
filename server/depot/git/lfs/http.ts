// One request to an upstream's Git LFS server, or to the storage that it names.
import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { pipeline, type Readable } from 'node:stream';
import { routeTo } from '../../../core/outbound/route.ts';
import { type Connection, silence } from '../remote.ts';

const MAX_REDIRECTS = 3;
const REDIRECTS = [301, 302, 303, 307, 308];

/** GitLab and Gitea ask for a chunked upload. A length is sent instead, and nginx refuses both at once. */
const FRAMING = /^(transfer-encoding|content-length)$/i;

export interface LfsRequest {
  method: 'GET' | 'POST' | 'PUT';
  url: URL;
  headers: Record<string, string>;
  /** The stream is opened again for each redirect. */
  body?: { size: number; open(): Readable };
}

async function sendOnce(
  connection: Connection,
  allowed: readonly string[],
  { method, url, headers, body }: LfsRequest,
): Promise<IncomingMessage> {
  const { remote, idleTimeoutSeconds, signal } = connection;
  // An administrator chose the upstream's own host, so it is trusted. Other hosts are not.
  const isOwn = url.origin === new URL(remote.url).origin;
  const { signIn } = remote;
  const route = await routeTo(url, isOwn ? null : { entries: allowed, isTrusted: true });
  const asked = Object.entries(headers).filter(([name]) => !FRAMING.test(name));
  const options = {
    ...route,
    method,
    headers: {
      'User-Agent': 'Waggle',
      ...route.headers,
      ...Object.fromEntries(asked),
      ...(body && { 'Content-Length': body.size }),
    },
    // Node lets an `Authorization` among the headers win over this.
    auth: isOwn && signIn ? `${signIn.username}:${signIn.password}` : undefined,
    timeout: idleTimeoutSeconds * 1000,
    signal,
  };
  return new Promise((resolve, reject) => {
    const request = (url.protocol === 'https:' ? secureRequest : plainRequest)(
      url,
      options,
      resolve,
    );
    request.on('error', reject).on('timeout', () => request.destroy(silence(connection)));
    if (body) pipeline(body.open(), request, (error) => error && reject(error));
    else request.end();
  });
}

export async function send(
  connection: Connection,
  allowed: readonly string[],
  first: LfsRequest,
): Promise<IncomingMessage> {
  let request = first;
  for (let hops = 0; ; hops++) {
    const reply = await sendOnce(connection, allowed, request);
    const { location } = reply.headers;
    if (!location || !REDIRECTS.includes(reply.statusCode ?? 0) || hops === MAX_REDIRECTS)
      return reply;
    reply.destroy();
    const url = new URL(location, request.url);
    const headers = Object.entries(request.headers).filter(
      ([name]) => url.origin === request.url.origin || /^(accept|content-type)$/i.test(name),
    );
    request = { ...request, url, headers: Object.fromEntries(headers) };
  }
}
