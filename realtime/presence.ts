import type { Collection, Db } from 'mongodb';
import type { PresenceState, Present } from '../models/contracts/reviews/presence.ts';
import type { PresenceRecord } from '../models/db/schemas/system.ts';
import { Throttle } from './throttle.ts';

const PAUSE_MS = 100;
const RENEW_MS = 10_000;

const PRESENTING = ' presenting';

/** How long the people of a dead process stay listed. */
const TIME_TO_LIVE_MS = 30_000;

export interface SocketInRoom {
  room: string;
  socket: string;
}

export interface PresenceListener {
  isWatched(room: string): boolean;
  onPeople(room: string, people: Present[]): void;
  /** Someone came or left, or began or ended presenting. Calls with equal arguments never overlap. */
  onTraffic(room: string, ofPresenters: boolean): Promise<void>;
  onError(error: unknown): void;
}

export function roomOfRow(id: unknown): string {
  return String(id).split(' ')[0] ?? '';
}

function expiry(): Date {
  return new Date(Date.now() + TIME_TO_LIVE_MS);
}

/**
 * One user, from their rows in the order of their last change. They are where they were last, and
 * follow or present if any of their windows does.
 */
function personOf(rows: readonly PresenceRecord[]): Present[] {
  const windows = rows.filter((row) => !row.presenting);
  const last = windows.at(-1);
  if (!last) return [];
  const { user, file, typing, selection } = last;
  const following = windows.findLast((row) => row.following)?.following;
  const presenting = windows.length < rows.length || undefined;
  return [{ user, file, typing, selection, following, presenting }];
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

  report(
    { room, socket }: SocketInRoom,
    user: string,
    { presenting, ...state }: PresenceState,
  ): void {
    const _id = `${room} ${socket}`;
    const presenter = _id + PRESENTING;
    this.#own.add(_id);
    this.#throttle.run(_id, async () => {
      const row = { room, user, changed: new Date(), expires: expiry() };
      // In this order, a presenter who comes back is never listed as one who has stopped.
      if (presenting && !this.#own.has(presenter)) {
        await this.#write(presenter, { ...row, file: null, typing: null, presenting });
        this.#own.add(presenter);
      }
      await this.#write(_id, { ...state, ...row });
      if (!presenting) await this.#deleteOwn(presenter);
    });
  }

  leave({ room, socket }: SocketInRoom): void {
    const _id = `${room} ${socket}`;
    if (!this.#own.delete(_id)) return;
    this.#throttle.run(_id, async () => {
      await this.#rows.deleteOne({ _id }).finally(() => this.#deleteOwn(_id + PRESENTING));
    });
  }

  /** Tells this process's watchers of a room who is in it now. */
  announce(room: string): void {
    if (!this.#listener.isWatched(room)) return;
    this.#throttle.run(room, async () => this.#listener.onPeople(room, await this.#peopleIn(room)));
  }

  /** The row with this id has come or gone. */
  noteTraffic(id: unknown): void {
    const room = roomOfRow(id);
    this.#throttle.run(`traffic in ${room}`, () => this.#listener.onTraffic(room, false));
    if (!String(id).endsWith(PRESENTING)) return;
    this.#throttle.run(`presenters in ${room}`, () => this.#listener.onTraffic(room, true));
  }

  async stop(): Promise<void> {
    clearInterval(this.#renewal);
    await this.#throttle.settled();
  }

  async #write(_id: string, row: Omit<PresenceRecord, '_id'>): Promise<void> {
    await this.#rows.replaceOne({ _id }, row, { upsert: true });
  }

  async #deleteOwn(_id: string): Promise<void> {
    if (this.#own.delete(_id)) await this.#rows.deleteOne({ _id });
  }

  async #peopleIn(room: string): Promise<Present[]> {
    const rows = await this.#rows.find({ room }).sort({ changed: 1 }).toArray();
    const users = new Set(rows.map(({ user }) => user));
    const people = [...users].flatMap((id) => personOf(rows.filter(({ user }) => user === id)));
    return people.sort((a, b) => a.user.localeCompare(b.user));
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
