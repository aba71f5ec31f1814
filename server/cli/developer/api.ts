import { stringify } from 'node:querystring';
import type {
  CallInput,
  CallName,
  CallReply,
  Envelope,
  FailureMessages,
} from '../../../models/contracts/calls.ts';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import { hasCode, messageOf } from '../../core/errors.ts';
import { fetchByProxy } from '../../core/outbound/proxy.ts';
import { Failure } from './failure.ts';
import { authorization, type Login } from './logins.ts';

const TIMEOUT_MS = 30_000;

function inWords(messages: FailureMessages): string {
  const texts = Array.isArray(messages)
    ? messages.map(({ text }) => text)
    : Object.values(messages).flatMap((rules) => Object.values(rules));
  return texts.join(' ');
}

/** An address without a scheme is taken as https. OpenSSL's error for an http server is cryptic. */
function whyUnreachable({ server }: Login, cause: unknown): string {
  if (!hasCode(cause, 'ERR_SSL_WRONG_VERSION_NUMBER', 'ERR_SSL_PACKET_LENGTH_TOO_LONG')) {
    return messageOf(cause);
  }
  return `it does not speak TLS. For plain HTTP, write ${server.replace(/^https/, 'http')}`;
}

async function send(login: Login, method: string, path: string, body: unknown): Promise<Response> {
  try {
    return await fetchByProxy(`${login.server}${path}`, {
      method,
      headers: { Authorization: authorization(login), 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  } catch (error) {
    const reason = whyUnreachable(login, (error as Error).cause ?? error);
    throw new Failure('unreachable', `${login.server} cannot be reached: ${reason}`);
  }
}

async function dataOf<Data>(login: Login, response: Response): Promise<Data> {
  const reply = (await response.json().catch(() => null)) as Envelope<Data> | null;
  if (!reply?.messages) {
    const moved = response.headers.get('location');
    const answer = moved ? `It redirects to ${moved}` : `It answers ${response.status}.`;
    throw new Failure('unreachable', `There is no Waggle at ${login.server}. ${answer}`);
  }
  if (reply.error === null) return reply.data;
  const kind = reply.error === 401 ? 'notLoggedIn' : 'refused';
  throw new Failure(reply.error > 501 ? 'unreachable' : kind, inWords(reply.messages));
}

/** Makes a call of the API. Its name fixes the types of its input and its reply. */
export async function call<Name extends CallName>(
  login: Login,
  name: Name,
  input: Omit<CallInput<Name>, 'query'> & { query?: Record<string, number | string> },
): Promise<CallReply<Name>> {
  const { params = {}, body } = input as { params?: Record<string, unknown>; body?: unknown };
  const [method = '', route = ''] = name.split(' ');
  const path = route.replace(/:(\w+)/g, (_, key: string) => encodeURIComponent(`${params[key]}`));
  const url = `/api/v11${path}?${stringify(input.query)}`;
  return dataOf(login, await send(login, method, url, body));
}

export async function download(login: Login, path: string): Promise<Buffer> {
  const response = await send(login, 'GET', path, undefined);
  if (!response.ok) return dataOf(login, response);
  return Buffer.from(await response.arrayBuffer());
}

export async function loadReview(login: Login, id: number): Promise<ReviewView> {
  const [review] = (await call(login, 'GET /reviews/:id', { params: { id } })).reviews;
  if (!review) throw new Failure('refused', `There is no review ${id}.`);
  return review;
}
