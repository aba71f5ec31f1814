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
  async check({ user, password, address }: Attempt, hash: string | null): Promise<boolean> {
    const failures = this.#failuresOf(`${address} ${user.toLowerCase()}`);
    if (failures.count >= this.#limit) {
      throw new TooManyRequests(
        `Too many failed sign-ins: the limit is ${this.#limit} a minute. Wait and try again.`,
      );
    }
    const key = digest(`${this.#salt} ${hash} ${password}`);
    const known = this.#accepted.get(key);
    if (known) return known;

    // Counted before the answer is in, so that guesses sent all at once are limited too.
    failures.count += 1;
    if (hash === null) return false;
    const verdict = verifyPassword(hash, password);
    this.#accepted.set(key, verdict);
    if (await verdict) failures.count -= 1;
    else this.#accepted.delete(key);
    return verdict;
  }

  #failuresOf(key: string): { count: number } {
    const failures = this.#failures.get(key) ?? { count: 0 };
    // The minute starts at the first failure.
    if (failures.count === 0) this.#failures.set(key, failures);
    return failures;
  }
}
