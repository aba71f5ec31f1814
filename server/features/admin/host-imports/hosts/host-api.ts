import type { z } from 'zod';
import type { OutboundReply } from '../../../../../models/contracts/outbound.ts';
import { MINUTE } from '../../../../../models/rules/durations.ts';
import { now } from '../../../../core/clock.ts';
import type { App } from '../../../../core/context.ts';
import { BadRequest, NotFound, Outage } from '../../../../core/errors.ts';
import { callOut } from '../../../../outbound/index.ts';

const REPLY = { bytes: 64 * 2 ** 20, seconds: 60 };

export class TokenRefused extends BadRequest {}

export class RateLimited extends BadRequest {
  readonly until: number;

  constructor(host: string, until: number) {
    super(
      `${host} takes no more calls until ${new Date(until * 1000).toISOString()}. A token raises that limit.`,
    );
    this.until = until;
  }
}

/** When the host will answer again, if it has refused because of its rate limit. */
function limitedUntil({ status, headers, body }: OutboundReply): number | null {
  if (status !== 403 && status !== 429) return null;
  if (Number(headers['retry-after']) > 0) return now() + Number(headers['retry-after']);
  if (headers['x-ratelimit-remaining'] === '0') {
    return Math.max(now(), Number(headers['x-ratelimit-reset']) || 0) + 1;
  }
  return status === 429 || /rate limit/i.test(body) ? now() + MINUTE : null;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export interface Connection {
  app: App;
  /** The repository's page. */
  url: string;
  token: string | null;
  stopping?: AbortSignal;
}

/** The address of the host itself, and the repository's `owner/name`. */
export function splitUrl(url: string): { site: string; repository: string } {
  const names = url.split('/');
  return { site: names.slice(0, -2).join('/'), repository: names.slice(-2).join('/') };
}

/** Makes one call. An `Outage` may pass, and any other failure will not. */
export async function ask<Reply>(
  { app, url: page, token, stopping }: Connection,
  url: string,
  shape: z.ZodType<Reply>,
  body?: object,
): Promise<{ data: Reply; hasNext: boolean }> {
  const { host } = new URL(url);
  const headers = { Accept: 'application/json', ...(token && { Authorization: `token ${token}` }) };
  const request = {
    method: body ? 'POST' : 'GET',
    url,
    headers,
    body: body ? JSON.stringify(body) : '',
  } as const;
  const options = { isTrusted: true, seconds: REPLY.seconds, keptBytes: REPLY.bytes, stopping };
  const { reply, problem, isPassing } = await callOut(app, request, options);

  const until = reply && limitedUntil(reply);
  if (until) throw new RateLimited(host, until);
  if (reply?.status === 401)
    throw new TokenRefused(`${host} ${token ? 'does not accept the token' : 'asks for a token'}.`);
  if (reply?.status === 403)
    throw new TokenRefused(
      `${host} does not let ${token ? 'that token' : 'visitors'} read ${new URL(url).pathname}.`,
    );
  if (reply?.status === 404) {
    throw new NotFound(
      `${host} has no repository at ${page}, or shows it only with a token that may read it.`,
    );
  }
  if (problem || !reply)
    throw new (isPassing ? Outage : BadRequest)(`${host} cannot be asked. ${problem}`);

  const { data, error } = shape.safeParse(parsed(reply.body));
  if (error) {
    throw new BadRequest(
      `${host} did not answer as that kind of host does, at ${error.issues[0]?.path.join('.') || new URL(url).pathname}.`,
    );
  }
  return { data, hasNext: /rel="next"/.test(reply.headers.link ?? '') };
}
