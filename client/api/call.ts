import { t } from 'i18next';
import type { CallInput, CallName, CallReply, Envelope } from '../../models/contracts/calls.ts';
import { served } from './base-path.ts';
import { Failure, failureFrom } from './failure.ts';
import { dismiss, reportFailure } from './notices.ts';
import { expireSession, session } from './session.ts';
import { pageData } from './stores.ts';

const BUSY = 503;
const MAX_ATTEMPTS = 10;

interface Parts {
  params?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: unknown;
}

/** A call's parameters and query, as the text that a URL holds. */
function asText({ params = {}, query = {} }: Parts): {
  params: Record<string, string>;
  search: string;
} {
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) {
    for (const item of [value ?? []].flat()) search.append(key, String(item));
  }
  const texts = Object.entries(params).map(([key, value]) => [key, String(value)]);
  return { params: Object.fromEntries(texts), search: String(search) };
}

export function urlOf<Name extends CallName>(name: Name, input: CallInput<Name>): string {
  const { params, search } = asText(input as Parts);
  const [, route = ''] = name.split(' ');
  const path = route.replace(/:(\w+)/g, (_, key: string) => encodeURIComponent(params[key] ?? ''));
  return served(`/api/v11${path}${search && `?${search}`}`);
}

/** `crypto.randomUUID` is missing on plain HTTP, which teams use on their own networks. */
export function newRequestKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** A body that holds a file travels as a form. */
function asUpload(body: unknown): FormData | null {
  const { file } = (body ?? {}) as { file?: unknown };
  if (!(file instanceof File)) return null;
  const form = new FormData();
  form.append('file', file);
  return form;
}

async function send(url: string, init: RequestInit): Promise<Response> {
  try {
    const response = await fetch(url, init);
    dismiss(t('errors.network'));
    return response;
  } catch {
    const failure = new Failure(0, t('errors.network'));
    reportFailure(failure);
    throw failure;
  }
}

/** A busy server has done nothing, and says when to ask again. */
async function sendPatiently(url: string, init: RequestInit): Promise<Response> {
  for (let attempt = 1; ; attempt += 1) {
    const response = await send(url, init);
    const seconds = Number(response.headers.get('Retry-After'));
    if (response.status !== BUSY || !(seconds > 0) || attempt === MAX_ATTEMPTS) return response;
    // By chance, so that those who were refused together do not come back together.
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000 * (1 + Math.random())));
  }
}

/** Makes a call of the API. Its name fixes the types of its input and its reply. */
export async function call<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
  requestKey?: string,
): Promise<CallReply<Name>> {
  const { server } = pageData();
  if (server)
    return (await server.ask({ call: name, ...asText(input as Parts) })) as CallReply<Name>;

  const { body } = input as Parts;
  const { csrf } = session();
  const form = asUpload(body);
  const response = await sendPatiently(urlOf(name, input), {
    method: name.split(' ')[0],
    headers: {
      // Leaves out what only Swarm's clients read.
      Prefer: 'return=minimal',
      ...(csrf && { 'X-CSRF-Token': csrf }),
      ...(requestKey && { 'Idempotency-Key': requestKey }),
      ...(body !== undefined && !form && { 'Content-Type': 'application/json' }),
    },
    body: form ?? JSON.stringify(body),
  });

  const reply: Envelope<CallReply<Name>> | null = await response.json().catch(() => null);
  if (!reply?.messages) throw new Failure(response.status, t('errors.unparseable'));
  if (reply.error === null) return reply.data;
  // A late answer to an earlier session says nothing about the present one.
  if (reply.error === 401 && !name.startsWith('POST /session') && csrf === session().csrf)
    expireSession();
  throw failureFrom(reply.error, reply.messages);
}
