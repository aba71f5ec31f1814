import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Lifetime } from '../../server/core/lifetime.ts';
import { packageRoot } from '../../server/core/package.ts';
import { freePort, scratchFolder, startProgram, untilAnswering } from './processes.ts';

export const PASSWORD = randomUUID();
export const COMMAND = join(packageRoot, 'scripts', 'waggle.js');

/** An account on a server, which signs in as a program would. */
export class Account {
  readonly url: string;
  readonly user: string;
  readonly password = PASSWORD;
  token: string;

  constructor(url: string, user: string, token = '') {
    this.url = url;
    this.user = user;
    this.token = token;
  }

  static async signIn(url: string, user: string): Promise<Account> {
    const account = new Account(url, user);
    const made = await account.call<{ tokens: [{ token: string }] }>('POST', 'tokens', {
      name: randomUUID(),
    });
    account.token = made.tokens[0].token;
    return account;
  }

  get authorization(): string {
    return `Basic ${btoa(`${this.user}:${this.token || this.password}`)}`;
  }

  get headers(): Record<string, string> {
    return {
      Authorization: this.authorization,
      'Content-Type': 'application/json',
      Prefer: 'return=minimal',
    };
  }

  /** The `data` of a call under `/api/v11` that must succeed. */
  async call<Data>(method: string, path: string, body?: object): Promise<Data> {
    const response = await fetch(`${this.url}/api/v11/${path}`, {
      method,
      headers: this.headers,
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return JSON.parse(text).data;
  }

  async addUser(user: string): Promise<Account> {
    const fields = { User: user, FullName: user, Email: `${user}@example.com`, Password: PASSWORD };
    await this.call('POST', 'users', fields);
    return Account.signIn(this.url, user);
  }
}

export interface Waggle {
  url: string;
  data: string;
  process: ChildProcess;
  admin: Account;
}

/** The built server as `npm start` runs it, but open to visitors. */
export async function startWaggle(lifetime: Lifetime, folder?: string): Promise<Waggle> {
  const data = folder ?? (await scratchFolder(lifetime));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const child = startProgram(
    lifetime,
    [process.execPath, COMMAND, 'serve', '--data', data, '--port', String(port)],
    { env: { ...process.env, WAGGLE_ADMIN_PASSWORD: PASSWORD, WAGGLE_REQUIRE_LOGIN: 'false' } },
  );
  await untilAnswering(`${url}/healthz`);
  return { url, data, process: child, admin: await Account.signIn(url, 'admin') };
}
