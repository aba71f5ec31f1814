import { addToCount } from './counts.ts';
import { Busy } from './errors.ts';

/** Whose work it is, and what it loads. */
export interface Claim {
  user: string | null;
  /** Such as a depot, or another server. */
  destination?: string;
  /** Work on one subject runs one at a time. */
  subject?: string;
}

export interface Bounds {
  atOnce: number;
  perUser: number;
  perDestination: number;
  /** How much may wait before more is refused. */
  waiting: number;
  waitingPerUser: number;
}

/** Ends a turn. */
export type Release = () => void;

interface Waiter {
  claim: Claim;
  start(release: Release): void;
}

const RETRY_SECONDS = 5;

/** Names the destination and the subject of a claim, as `fullKeys` does. */
export function keysOf({ destination, subject }: Claim): string[] {
  return [...(destination ? [`to ${destination}`] : []), ...(subject ? [`on ${subject}`] : [])];
}

/** Bounds one kind of work in this process. Users who are waiting are served in rotation. */
export class FairTurns {
  readonly #what: string;
  readonly #bounds: Bounds;
  readonly #byUser = new Map<Claim['user'], number>();
  readonly #byKey = new Map<string, number>();
  /** By user, with the next to be served first. */
  readonly #waiters = new Map<Claim['user'], Set<Waiter>>();
  #running = 0;
  #waiting = 0;

  /** `what` is a plural, for the refusal. */
  constructor(what: string, bounds: Bounds) {
    this.#what = what;
    this.#bounds = bounds;
  }

  get hasRoom(): boolean {
    return this.#running < this.#bounds.atOnce;
  }

  /** The users who are at their bound. */
  get fullUsers(): Claim['user'][] {
    return [...this.#byUser.keys()].filter((user) => this.#isUserFull(user));
  }

  /** The destinations and subjects that are at their bound. */
  get fullKeys(): string[] {
    return [...this.#byKey.keys()].filter((key) => this.#isKeyFull(key));
  }

  /** Runs `work` in its turn, or refuses at once if too much is waiting. */
  async run<Result>(
    claim: Claim,
    work: () => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    if (!this.#isFree(claim)) {
      this.checkBacklog({ own: this.#waiters.get(claim.user)?.size ?? 0, all: this.#waiting });
    }
    const release = await this.take(claim, signal);
    try {
      return await work();
    } finally {
      release();
    }
  }

  /** Refuses more work if this much is waiting, of the user's own or in all. */
  checkBacklog({ own, all }: { own: number; all: number }): void {
    if (own < this.#bounds.waitingPerUser && all < this.#bounds.waiting) return;
    const whose = own < this.#bounds.waitingPerUser ? '' : ' of your';
    throw new Busy(`Too many${whose} ${this.#what} are waiting. Try again shortly.`, RETRY_SECONDS);
  }

  /** Null unless a turn is free now. No waiter could use it, or they would have been given it. */
  tryTake(claim: Claim): Release | null {
    if (!this.#isFree(claim)) return null;
    this.#count(claim, 1);
    return () => {
      this.#count(claim, -1);
      this.#startWaiters();
    };
  }

  /** Waits for a turn, however much else is waiting. `signal` gives up the place. */
  async take(claim: Claim, signal?: AbortSignal): Promise<Release> {
    signal?.throwIfAborted();
    return this.tryTake(claim) ?? this.#wait(claim, signal);
  }

  #wait(claim: Claim, signal?: AbortSignal): Promise<Release> {
    return new Promise((resolve, reject) => {
      const own = this.#waiters.get(claim.user) ?? new Set();
      const leave = (): void => {
        signal?.removeEventListener('abort', giveUp);
        own.delete(waiter);
        this.#waiting -= 1;
        if (own.size === 0) this.#waiters.delete(claim.user);
      };
      function giveUp(): void {
        leave();
        reject(signal?.reason);
      }
      function start(release: Release): void {
        leave();
        resolve(release);
      }
      const waiter = { claim, start };
      this.#waiters.set(claim.user, own.add(waiter));
      this.#waiting += 1;
      signal?.addEventListener('abort', giveUp);
    });
  }

  /** A user who is served moves to the end of the map, where this loop meets them again. */
  #startWaiters(): void {
    for (const [user, own] of this.#waiters) {
      if (!this.hasRoom) return;
      if (this.#isUserFull(user) || !this.#startOneOf(own)) continue;
      if (this.#waiters.delete(user)) this.#waiters.set(user, own);
    }
  }

  #startOneOf(waiters: Iterable<Waiter>): boolean {
    for (const { claim, start } of waiters) {
      const release = this.tryTake(claim);
      if (!release) continue;
      start(release);
      return true;
    }
    return false;
  }

  #isFree(claim: Claim): boolean {
    if (!this.hasRoom || this.#isUserFull(claim.user)) return false;
    return !keysOf(claim).some((key) => this.#isKeyFull(key));
  }

  #isUserFull(user: Claim['user']): boolean {
    return (this.#byUser.get(user) ?? 0) >= this.#bounds.perUser;
  }

  #isKeyFull(key: string): boolean {
    const bound = key.startsWith('to ') ? this.#bounds.perDestination : 1;
    return (this.#byKey.get(key) ?? 0) >= bound;
  }

  #count(claim: Claim, step: number): void {
    this.#running += step;
    addToCount(this.#byUser, claim.user, step);
    for (const key of keysOf(claim)) addToCount(this.#byKey, key, step);
  }
}
