import type { Collection, Db } from 'mongodb';
import type { PresenceState, Present } from '../models/contracts/reviews/presence.ts';
import type { PresenceRecord } from '../models/db/schemas/system.ts';
import { Throttle } from './throttle.ts';

const PAUSE_MS = 100;
const RENEW_MS = 10_000;

/** How long the people of a dead process stay listed. */
const TIME_TO_LIVE_MS = 30_000;

export interface SocketInRoom {
  room: string;
  socket: string;
}

export interface PresenceListener {
  isWatched(room: string): boolean;
  onPeople(room: string, people: Present[]): void;
  /** Someone came into a room or left it. Calls for one room never overlap. */
  onTraffic(room: string): Promise<void>;
  onError(error: unknown): void;
}

export function roomOfRow(id: unknown): string {
  return String(id).split(' ')[0] ?? '';
}

function expiry(): Date {
  return new Date(Date.now() + TIME_TO_LIVE_MS);
}

/** Who is in which room. It travels through MongoDB, so that every process sees everyone. */
export class Presence {
  readonly #rows: Collection<PresenceRecord>;
  readonly #listener: PresenceListener;
  readonly #throttle: Throttle;
  readonly #own = new Set<string>();
  readonly #renewal: NodeJS.Timeout;

  constructor(db: Db, listener: PresenceListener) {
    this.#rows = db.collection<PresenceRecord>('presence');
    this.#listener = listener;
    this.#throttle = new Throttle(PAUSE_MS, listener.onError);
    this.#renewal = setInterval(() => this.#throttle.run('renew', () => this.#renew()), RENEW_MS);
  }

  report({ room, socket }: SocketInRoom, user: string, { file, typing }: PresenceState): void {
    const _id = `${room} ${socket}`;
    this.#own.add(_id);
    this.#throttle.run(_id, () => {
      const row = { room, user, file, typing, changed: new Date(), expires: expiry() };
      return this.#rows.replaceOne({ _id }, row, { upsert: true });
    });
  }

  leave({ room, socket }: SocketInRoom): void {
    const _id = `${room} ${socket}`;
    if (this.#own.delete(_id)) this.#throttle.run(_id, () => this.#rows.deleteOne({ _id }));
  }

  /** Tells this process's watchers of a room who is in it now. */
  announce(room: string): void {
    if (!this.#listener.isWatched(room)) return;
    this.#throttle.run(room, async () => this.#listener.onPeople(room, await this.#peopleIn(room)));
  }

  noteTraffic(room: string): void {
    this.#throttle.run(`traffic in ${room}`, () => this.#listener.onTraffic(room));
  }

  async stop(): Promise<void> {
    clearInterval(this.#renewal);
    await this.#throttle.settled();
  }

  /** A user with several windows is listed with the state of the one that changed last. */
  async #peopleIn(room: string): Promise<Present[]> {
    const rows = await this.#rows.find({ room }).sort({ changed: 1 }).toArray();
    const people = new Map(rows.map(({ user, file, typing }) => [user, { user, file, typing }]));
    return [...people.values()].sort((a, b) => a.user.localeCompare(b.user));
  }

  /**
   * Renews this process's rows, and deletes expired ones, which a TTL index would do a minute late.
   */
  async #renew(): Promise<void> {
    if (this.#own.size > 0) {
      await this.#rows.updateMany(
        { _id: { $in: [...this.#own] } },
        { $set: { expires: expiry() } },
      );
    }
    await this.#rows.deleteMany({ expires: { $lt: new Date() } });
  }
}
