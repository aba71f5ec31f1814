import { addToCount } from '../core/counts.ts';
import { Busy } from '../core/errors.ts';

declare module '../core/context.ts' {
  interface App {
    writeCapacity: WriteCapacity;
  }
}

const RETRY_AFTER_SECONDS = 2;

/**
 * Counts the writes under way in this process. Past the limit, a user who has their share of it is
 * refused at once, which beats a long wait. Past twice the limit, everyone is.
 */
export class WriteCapacity {
  readonly #limit: number;
  readonly #byUser = new Map<string, number>();
  #total = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  #hasRoomFor(user: string): boolean {
    if (this.#total < this.#limit) return true;
    const share = this.#limit / this.#byUser.size;
    return this.#total < 2 * this.#limit && (this.#byUser.get(user) ?? 0) < share;
  }

  #count(user: string, step: 1 | -1): void {
    addToCount(this.#byUser, user, step);
    this.#total += step;
  }

  async run(user: string, write: () => Promise<void>): Promise<void> {
    if (!this.#hasRoomFor(user)) {
      throw new Busy(
        'The server is busy, and has changed nothing. Try again shortly.',
        RETRY_AFTER_SECONDS,
      );
    }
    this.#count(user, 1);
    try {
      await write();
    } finally {
      this.#count(user, -1);
    }
  }
}
