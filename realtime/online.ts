import type { Collection, Db } from 'mongodb';
import type { OnlineRecord } from '../models/db/schemas/system.ts';
import { Throttle } from './throttle.ts';

const PAUSE_MS = 500;
const RENEW_MS = 10_000;

/** How long the users of a dead process stay online. */
const TIME_TO_LIVE_MS = 30_000;

/** The app keeps each of its windows in this room, so whoever is in it can be reached. */
export function isOnlineRoom(room: string): boolean {
  return room.startsWith('invites:');
}

/** Who is online through this process. One row lists them all, so a crowd costs no more writes. */
export class Online {
  readonly #rows: Collection<OnlineRecord>;
  readonly #process: string;
  readonly #throttle: Throttle;
  readonly #userOfSocket = new Map<string, string>();
  readonly #renewal: NodeJS.Timeout;
  #isStopped = false;

  constructor(db: Db, process: string, onError: (error: unknown) => void) {
    this.#rows = db.collection<OnlineRecord>('online');
    this.#process = process;
    this.#throttle = new Throttle(PAUSE_MS, onError);
    this.#renewal = setInterval(() => this.#userOfSocket.size > 0 && this.#store(), RENEW_MS);
  }

  add(socket: string, user: string): void {
    // A subscription may still be opening while the server stops.
    if (this.#isStopped) return;
    this.#userOfSocket.set(socket, user);
    this.#store();
  }

  remove(socket: string): void {
    if (this.#userOfSocket.delete(socket)) this.#store();
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    clearInterval(this.#renewal);
    for (const socket of this.#userOfSocket.keys()) this.remove(socket);
    await this.#throttle.settled();
  }

  #store(): void {
    this.#throttle.run('store', () => {
      const users = [...new Set(this.#userOfSocket.values())];
      const row = { users, expires: new Date(Date.now() + TIME_TO_LIVE_MS) };
      return this.#rows.replaceOne({ _id: this.#process }, row, { upsert: true });
    });
  }
}
