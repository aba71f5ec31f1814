import { LRUCache } from 'lru-cache';
import type { RateLimiterMongo } from 'rate-limiter-flexible';
import type { Database } from '../../models/db/database.ts';
import { TooManyRequests } from '../core/errors.ts';
import { perMinuteLimiter } from '../core/rate-limit.ts';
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

function limitKeyOf({ user, address }: Attempt): string {
  // An LDAP directory takes all these spellings for one name.
  const name = user
    .normalize('NFKC')
    .replace(/[\s\p{C}]/gu, '')
    .toLowerCase();
  // Hashed, since people sometimes type their password for their name.
  return digest(`${address} ${name}`);
}

/** Checks passwords, and limits wrong guesses across all processes. */
export class PasswordGuard {
  readonly #failures: RateLimiterMongo;
  /** Programs send their password with every call, and the hash is slow on purpose. */
  readonly #accepted = new LRUCache<string, Promise<boolean>>({ max: 10_000, ttl: 5 * MINUTE_MS });
  readonly #salt = newSecret();

  constructor(database: Database, failuresPerMinute: number) {
    this.#failures = perMinuteLimiter(database, 'sign-ins', failuresPerMinute);
  }

  /** `hash` is null when there is no such account. */
  async check(attempt: Attempt, hash: string | null): Promise<boolean> {
    // Git tries an empty one first for a remote like `http://name@host/`. That is no guess.
    if (attempt.password === '') return false;
    const failures = await this.#failures.get(limitKeyOf(attempt));
    if (failures?.remainingPoints === 0) throw this.#refusal();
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

  /** Applies the limit to any check of a password. A falsy result counts as a failure. */
  async limit<Result>(attempt: Attempt, verify: () => Promise<Result>): Promise<Result> {
    const key = limitKeyOf(attempt);
    // Counted before the answer is in, so that guesses sent all at once are limited too.
    const { consumedPoints, msBeforeNext } = await this.#failures.penalty(key);
    const minuteEnds = Date.now() + msBeforeNext;
    const uncount = async (): Promise<void> => {
      if (Date.now() < minuteEnds) await this.#failures.reward(key);
    };
    if (consumedPoints > this.#failures.points) {
      await uncount();
      throw this.#refusal();
    }
    const result = await verify();
    if (result) await uncount();
    return result;
  }

  #refusal(): TooManyRequests {
    return new TooManyRequests(
      `Too many failed sign-ins: the limit is ${this.#failures.points} a minute. Wait and try again.`,
    );
  }
}
