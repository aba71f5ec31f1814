import type { Snapshot } from '../models/contracts/rooms.ts';
import type { ClusterTime } from '../models/db/database.ts';
import type { FeedEvent } from './feed.ts';
import type { Identity, RoomEvent, RoomHost, RoomPeople } from './host.ts';

const MAX_WAITING = 5000;

/** The socket's end of a subscription. */
export interface SubscriptionSocket {
  send(event: RoomEvent): void;
  showPeople(people: RoomPeople): void;
  /** What the viewer may see or do has changed since their snapshot. */
  outdate(): void;
  /** The viewer may no longer see the room. */
  evict(error: unknown): void;
  /** Too many events are waiting. Only a new snapshot can catch up. */
  overflow(): void;
}

/**
 * One socket in one room: a snapshot, then each later event once, in commit order.
 * It is registered for events before `open` is called, and holds them until it knows which
 * of them the snapshot already has.
 */
export class Subscription<Who extends Identity, Viewer> {
  readonly room: string;
  readonly who: Who | null;
  readonly #host: RoomHost<Who, Viewer>;
  readonly #socket: SubscriptionSocket;
  readonly #waiting: FeedEvent[] = [];
  #admitted: { viewer: Viewer; since: ClusterTime } | null = null;
  #people: RoomPeople | null = null;
  #draining = false;
  #closed = false;

  constructor(
    host: RoomHost<Who, Viewer>,
    who: Who | null,
    room: string,
    socket: SubscriptionSocket,
  ) {
    this.#host = host;
    this.who = who;
    this.room = room;
    this.#socket = socket;
  }

  async open(acknowledge: (snapshot: Snapshot) => void): Promise<void> {
    const viewer = await this.#host.admit(this.who, this.room);
    const { result, time } = await this.#host.snapshot(viewer, this.room);
    acknowledge(result);
    this.#admitted = { viewer, since: time };
    void this.#drain();
  }

  push(entry: FeedEvent): void {
    if (this.#waiting.push(entry) > MAX_WAITING) this.#socket.overflow();
    else void this.#drain();
  }

  get isAdmitted(): boolean {
    return this.#admitted !== null;
  }

  /** The list is queued behind access checks like an event, but only the latest is sent. */
  showPeople(people: RoomPeople): void {
    this.#people = people;
    void this.#drain();
  }

  close(): void {
    this.#closed = true;
  }

  /** Sends the queued events. After a change of access, it first checks the viewer again. */
  async #drain(): Promise<void> {
    const admitted = this.#admitted;
    if (!admitted || this.#draining) return;
    this.#draining = true;
    try {
      for (
        let entry = this.#waiting.shift();
        entry && !this.#closed;
        entry = this.#waiting.shift()
      ) {
        if (entry.event.type === 'access.changed' || this.#hasExpired()) {
          admitted.viewer = await this.#host.admit(this.who, this.room);
        }
        // Every event is compared with the snapshot's time, since the feed may lag behind it.
        if (entry.time <= admitted.since || this.#closed) continue;
        if (entry.event.type === 'access.changed') this.#socket.outdate();
        const event = this.#host.present(admitted.viewer, this.room, entry.event);
        if (event) this.#socket.send(event);
      }
      if (this.#people && !this.#closed) this.#socket.showPeople(this.#people);
      this.#people = null;
    } catch (error) {
      if (!this.#closed) this.#socket.evict(error);
    } finally {
      this.#draining = false;
    }
  }

  #hasExpired(): boolean {
    return this.who?.expires !== undefined && this.who.expires.getTime() < Date.now();
  }
}
