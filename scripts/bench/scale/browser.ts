// What the web app asks of a server, without the drawing.
import { join } from 'node:path';
import { io, type Socket } from 'socket.io-client';
import type { SubscribeReply } from '../../../models/contracts/rooms.ts';
import type { Lifetime } from '../../../server/core/lifetime.ts';
import { packageRoot } from '../../../server/core/package.ts';
import { freePort, startProgram, until } from '../../harness/processes.ts';
import { VIEWER } from './company.ts';

/** A kept folder may need migrating, or new indexes. */
const START_LIMIT_MS = 30 * 60_000;

export type Query = Record<string, string | number | string[]>;

async function startServer(lifetime: Lifetime, data: string): Promise<string> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const command = [join(packageRoot, 'scripts', 'waggle.js'), 'serve'];
  startProgram(lifetime, [process.execPath, ...command, '--data', data, '--port', String(port)]);
  const answers = async (): Promise<boolean> =>
    (await fetch(`${url}/healthz`).catch(() => null))?.ok === true;
  await until(`${url} answers`, answers, START_LIMIT_MS);
  return url;
}

async function signIn(url: string): Promise<string> {
  const response = await fetch(`${url}/api/v11/session`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(VIEWER),
  });
  if (!response.ok) throw new Error(`Cannot sign in: ${await response.text()}`);
  const cookies = response.headers.getSetCookie();
  return cookies.map((cookie) => cookie.split(';')[0]).join('; ');
}

export class Browser {
  readonly #url: string;
  readonly #cookie: string;
  readonly #socket: Socket;

  private constructor(url: string, cookie: string) {
    this.#url = url;
    this.#cookie = cookie;
    this.#socket = io(url, { transports: ['websocket'], extraHeaders: { Cookie: cookie } });
  }

  /** Starts the built server on a data folder, and signs in with a session cookie. */
  static async visit(lifetime: Lifetime, data: string): Promise<Browser> {
    const url = await startServer(lifetime, data);
    const browser = new Browser(url, await signIn(url));
    lifetime.onEnd(() => browser.#socket.close());

    return browser;
  }

  async get<Data>(path: string, query: Query = {}): Promise<Data> {
    const pairs = Object.entries(query).flatMap(([name, values]) =>
      [values].flat().map((value) => [name, String(value)]),
    );
    const response = await fetch(`${this.#url}/api/v11/${path}?${new URLSearchParams(pairs)}`, {
      headers: { Cookie: this.#cookie, Prefer: 'return=minimal' },
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`GET ${path}: ${response.status} ${text}`);
    return JSON.parse(text).data;
  }

  /** Subscribes until the snapshot is there. */
  async enter(room: string): Promise<object> {
    const reply: SubscribeReply = await this.#socket.emitWithAck('subscribe', { room });
    if (!reply.ok) throw new Error(`${room}: ${reply.error}`);
    this.#socket.emit('unsubscribe', { room });
    return reply.snapshot;
  }
}
