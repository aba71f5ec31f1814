import {
  type Exchange,
  isWebAddress,
  type OutboundReply,
  type OutboundRequest,
} from '../../models/contracts/outbound.ts';
import type { App, Context } from '../core/context.ts';
import { BadRequest, Forbidden, hasCode, Outage, Refusal } from '../core/errors.ts';
import { destinationOf } from './destination.ts';
import { EndlessReply, send } from './send.ts';

const DEFAULT_SECONDS = 10;
const MAX_REDIRECTS = 3;

/** Redirects that ask for the request again. A 302 or 303 only says where its result is. */
const MOVED = [301, 307, 308];
const TRY_LATER = [408, 429];

type Verdict = Pick<Exchange, 'reply' | 'problem' | 'isPassing'>;

function redirected(request: OutboundRequest, location: string): OutboundRequest {
  const target = URL.canParse(location, request.url) ? new URL(location, request.url) : null;
  if (!target || !isWebAddress(target.href)) throw new BadRequest('It redirects to a bad address.');
  const from = new URL(request.url);
  const isUpgrade = target.protocol === 'https:' && target.host === from.host;
  // The headers hold secrets that were meant for one server.
  const headers = Object.entries(request.headers).filter(
    ([name]) => target.origin === from.origin || isUpgrade || /^content-type$/i.test(name),
  );
  return { ...request, url: target.href, headers: Object.fromEntries(headers) };
}

async function follow(
  app: App,
  first: OutboundRequest,
  { isTrusted, keptBytes }: CallOptions,
  signal: AbortSignal,
): Promise<OutboundReply> {
  let request = first;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    // An administrator chose the first host, but not those that it redirects to.
    const isChosen = new URL(request.url).hostname === new URL(first.url).hostname;
    const policy = { entries: app.settings.outbound.allow, isTrusted: isTrusted && isChosen };
    const reply = await send(request, policy, signal, keptBytes);
    const { location } = reply.headers;
    if (!location || !MOVED.includes(reply.status)) return reply;
    request = redirected(request, location);
  }
  throw new BadRequest(`It redirects more than ${MAX_REDIRECTS} times.`);
}

function problemOf({ status }: OutboundReply, options: CallOptions): string | null {
  if (status >= 400) return `The server answered with status ${status}.`;
  if (status < 300 || options.takesRedirectAsDone) return null;
  return `The server answered with a redirect (status ${status}). Check the address.`;
}

function judgeReply(reply: OutboundReply, options: CallOptions): Verdict {
  const isPassing = reply.status >= 500 || TRY_LATER.includes(reply.status);
  return { reply, problem: problemOf(reply, options), isPassing };
}

/** Node's own messages name the address, which may be a secret. */
function describeError(error: unknown): string {
  if (error instanceof EndlessReply) return error.message;
  if (hasCode(error, 'ENOTFOUND', 'EAI_AGAIN')) return "The server's name could not be resolved.";
  if (hasCode(error, 'ECONNREFUSED')) return 'The server refused the connection.';
  if (hasCode(error, 'ECONNRESET', 'EPIPE')) return 'The server hung up before it had answered.';
  const code = error instanceof Error && 'code' in error ? String(error.code) : 'unknown';
  return code.startsWith('HPE_') ? 'The reply was not HTTP.' : `The connection failed (${code}).`;
}

/** A refusal here always comes from the allow-list. */
function describeRefusal(refusal: Refusal): string {
  const advice = 'An administrator can add it under Administration, Settings.';
  return refusal instanceof Forbidden ? `${refusal.message} ${advice}` : refusal.message;
}

interface CallOptions {
  /** An administrator chose the address, so it may be a private one. */
  isTrusted: boolean;
  /** The timeout for the whole call, with redirects and the reply's body. 0 means the default. */
  seconds?: number;
  stopping?: AbortSignal;
  /** For a caller that needs the whole reply, and not only its start for a log. */
  keptBytes?: number;
  /** Jenkins answers a started job with a 302 to its page. Slack answers a wrong address so. */
  takesRedirectAsDone?: boolean;
}

/**
 * The one way to call another server. A failure is returned. It throws only when the server stops.
 */
export async function callOut(
  app: App,
  request: OutboundRequest,
  options: CallOptions,
): Promise<Exchange> {
  const { stopping } = options;
  const seconds = options.seconds || DEFAULT_SECONDS;
  const timeout = AbortSignal.timeout(seconds * 1000);
  const started = performance.now();
  const judgeError = (error: unknown): Verdict => {
    stopping?.throwIfAborted();
    if (error instanceof Refusal) {
      return { reply: null, problem: describeRefusal(error), isPassing: false };
    }
    const late = `The server did not finish answering within ${seconds} s.`;
    return { reply: null, problem: timeout.aborted ? late : describeError(error), isPassing: true };
  };
  const signal = stopping ? AbortSignal.any([timeout, stopping]) : timeout;
  const verdict = await follow(app, request, options, signal).then(
    (reply) => judgeReply(reply, options),
    judgeError,
  );
  return { request, ...verdict, milliseconds: Math.round(performance.now() - started) };
}

/** For a call that a user waits for. A task has its turn already. */
export function callInTurn(
  { app, actor }: Context,
  request: OutboundRequest,
  options: CallOptions,
): Promise<Exchange> {
  const claim = { user: actor.id, destination: destinationOf(request.url) };
  return app.turns.calls.run(claim, () => callOut(app, request, options));
}

/** For a task: throws if the call failed, so that the queue retries or gives up. */
export function checkDelivered({ problem, isPassing }: Exchange): void {
  if (problem) throw isPassing ? new Outage(problem) : new BadRequest(problem);
}
