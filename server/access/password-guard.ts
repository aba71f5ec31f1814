import { LRUCache } from 'lru-cache';
import type { Tables } from '../../models/db/database.ts';
import { TooManyRequests } from '../core/errors.ts';
import { addToTally, readTally, takeOneFromTally } from '../core/tallies.ts';
import { verifyPassword } from './passwords.ts';
import { digest, newSecret } from './secrets.ts';

declare module '../core/context.ts' {
  interface App {
    passwordGuard: PasswordGuard;
  }
}

const MINUTE_MS = 60_000;

export interface Attempt {
  user: string;
  password: string;
  /** The network address it came from. */
  address: string;
}

function tallyOf({ user, address }: Attempt): string {
  // An LDAP directory takes all these spellings for one name.
  const name = user
    .normalize('NFKC')
    .replace(/[\s\p{C}]/gu, '')
    .toLowerCase();
  // People sometimes type their password for their name.
  return `sign-ins ${digest(`${address} ${name}`)}`;
}

/** Checks passwords, and slows down whoever guesses them, at whichever process. */
export class PasswordGuard {
  readonly #db: Tables;
  readonly #limit: number;
  /** Programs send their password with every call, and the hash is slow on purpose. */
  readonly #accepted = new LRUCache<string, Promise<boolean>>({ max: 10_000, ttl: 5 * MINUTE_MS });
  readonly #salt = newSecret();

  constructor(db: Tables, failuresPerMinute: number) {
    this.#db = db;
    this.#limit = failuresPerMinute;
  }

  /** `hash` is null when there is no such account. */
  async check(attempt: Attempt, hash: string | null): Promise<boolean> {
    if ((await readTally(this.#db, tallyOf(attempt))) >= this.#limit) throw this.#refusal();
    const key = digest(`${this.#salt} ${hash} ${attempt.password}`);
    const known = this.#accepted.get(key);
    if (known) return known;

    const verify = async (): Promise<boolean> =>
      hash !== null && verifyPassword(hash, attempt.password);
    const verdict = this.limit(attempt, verify);
    this.#accepted.set(key, verdict);
    if (!(await verdict.catch(() => false))) this.#accepted.delete(key);
    return verdict;
  }

  /** Any other check of a password. It has failed unless its result is truthy. */
  async limit<Result>(attempt: Attempt, verify: () => Promise<Result>): Promise<Result> {
    const tally = tallyOf(attempt);
    // Counted before the answer is in, so that guesses sent all at once are limited too.
    if ((await addToTally(this.#db, tally, 1)).count > this.#limit) {
      await takeOneFromTally(this.#db, tally);
      throw this.#refusal();
    }
    const result = await verify();
    if (result) await takeOneFromTally(this.#db, tally);
    return result;
  }

  #refusal(): TooManyRequests {
    return new TooManyRequests(
      `Too many failed sign-ins: the limit is ${this.#limit} a minute. Wait and try again.`,
    );
  }
}
