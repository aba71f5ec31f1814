import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { messageOf } from '../../server/core/errors.ts';
import type { Account } from '../harness/waggle.ts';

const ATTEMPT_MS = 30_000;
const PATIENCE_MS = 180_000;
const RETRY_MS = 200;
const UNEXPLAINED = 'Something went wrong on the server';

/** A 4xx reply, which a retry would not change. */
class Refused extends Error {}

/** A user who retries every call until the server acknowledges it. */
export class Client {
  readonly account: Account;
  readonly #complain: (problem: string) => void;

  constructor(account: Account, complain: (problem: string) => void) {
    this.account = account;
    this.#complain = complain;
  }

  async #persist<Result>(what: string, attempt: () => Promise<Result>): Promise<Result> {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        const problem = `${what}: ${messageOf(error)}`;
        if (error instanceof Refused || Date.now() > deadline) throw new Error(problem);
        if (problem.includes(UNEXPLAINED)) this.#complain(problem);
        await sleep(RETRY_MS);
      }
    }
  }

  call<Data>(method: string, path: string, body?: object): Promise<Data> {
    const headers = { ...this.account.headers, 'Idempotency-Key': randomUUID() };
    return this.#persist(`${method} ${path}`, async () => {
      const response = await fetch(`${this.account.url}/api/v11/${path}`, {
        method,
        headers,
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(ATTEMPT_MS),
      });
      const text = await response.text();
      if (response.ok) return JSON.parse(text).data;
      const answer = `${response.status} ${text} (${response.headers.get('X-Request-Id')})`;
      throw response.status < 500 ? new Refused(answer) : new Error(answer);
    });
  }

  /** Every page of a list. `path` ends in a query, and `key` is where a reply has the rows. */
  async list<Row>(path: string, key: string, after = ''): Promise<Row[]> {
    const page = await this.call<Record<string, Row[]>>('GET', `${path}&after=${after}`);
    const rows = page[key] ?? [];
    if (rows.length === 0 || !page.lastSeen) return rows;
    return [...rows, ...(await this.list<Row>(path, key, String(page.lastSeen)))];
  }

  /** Gives all that Git prints. */
  git(cwd: string, ...args: string[]): Promise<string> {
    const { user, authorization } = this.account;
    const settings = [
      `user.name=${user}`,
      `user.email=${user}@example.com`,
      `http.extraHeader=Authorization: ${authorization}`,
    ].flatMap((setting) => ['-c', setting]);
    const env = { PATH: process.env.PATH, GIT_TERMINAL_PROMPT: '0' };
    return this.#persist(`git ${args.join(' ')}`, () =>
      promisify(execFile)('git', [...settings, ...args], { cwd, env, timeout: ATTEMPT_MS }).then(
        ({ stdout, stderr }) => stdout + stderr,
        ({ stderr }) => Promise.reject(new Error(stderr)),
      ),
    );
  }
}
