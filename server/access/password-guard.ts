import { LRUCache } from 'lru-cache';
import { TooManyRequests } from '../core/errors.ts';
import { verifyPassword } from './passwords.ts';
import { digest, newSecret } from './secrets.ts';

declare module '../core/context.ts' {
  interface App {
    passwordGuard: PasswordGuard;
  }
}

const MINUTE = 60_000;

export interface Attempt {
  user: string;
  password: string;
  /** The network address it came from. */
  address: string;
}

/** Checks passwords, and slows down whoever guesses them. */
export class PasswordGuard {
  readonly #limit: number;
  readonly #failures = new LRUCache<string, { count: number }>({ max: 100_000, ttl: MINUTE });
  /** Programs send their password with every call, and the hash is slow on purpose. */
  readonly #accepted = new LRUCache<string, Promise<boolean>>({ max: 10_000, ttl: 5 * MINUTE });
  readonly #salt = newSecret();

  constructor(failuresPerMinute: number) {
    this.#limit = failuresPerMinute;
  }

  /** `hash` is null when there is no such account. */
  async check(attempt: Attempt, hash: string | null): Promise<boolean> {
    this.#failuresWithinLimit(attempt);
    const key = digest(`${this.#salt} ${hash} ${attempt.password}`);
    const known = this.#accepted.get(key);
    if (known) return known;

    const verify = async (): Promise<boolean> =>
      hash !== null && verifyPassword(hash, attempt.password);
    const verdict = this.limit(attempt, verify);
    this.#accepted.set(key, verdict);
    if (!(await verdict)) this.#accepted.delete(key);
    return verdict;
  }

  /** Any other check of a password. It has failed unless its result is truthy. */
  async limit<Result>(attempt: Attempt, verify: () => Promise<Result>): Promise<Result> {
    const failures = this.#failuresWithinLimit(attempt);
    // Counted before the answer is in, so that guesses sent all at once are limited too.
    failures.count += 1;
    const result = await verify();
    if (result) failures.count -= 1;
    return result;
  }

  #failuresWithinLimit({ user, address }: Attempt): { count: number } {
    // An LDAP directory takes all these spellings for one name.
    const name = user
      .normalize('NFKC')
      .replace(/[\s\p{C}]/gu, '')
      .toLowerCase();
    const failures = this.#failuresOf(`${address} ${name}`);
    if (failures.count < this.#limit) return failures;
    throw new TooManyRequests(
      `Too many failed sign-ins: the limit is ${this.#limit} a minute. Wait and try again.`,
    );
  }

  #failuresOf(key: string): { count: number } {
    const failures = this.#failures.get(key) ?? { count: 0 };
    // The minute starts at the first failure.
    if (failures.count === 0) this.#failures.set(key, failures);
    return failures;
  }
}
