import type { StoredEvent } from '../models/contracts/events.ts';
import type { LeaderView } from '../models/contracts/reviews/presence.ts';
import type { Snapshot } from '../models/contracts/rooms.ts';
import type { ClusterTime } from '../models/db/database.ts';
import type { FeedEvent } from './feed.ts';
import type { Identity, RoomEvent, RoomHost, RoomPeople } from './host.ts';

const MAX_WAITING = 5000;

interface Admitted<Viewer> {
  viewer: Viewer;
  since: ClusterTime;
}

/** The socket's end of a subscription. */
export interface SubscriptionSocket {
  send(event: RoomEvent): void;
  showPeople(people: RoomPeople): void;
  showView(view: LeaderView): void;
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
  /** The user whose views the socket wants. */
  following: string | undefined;
  readonly #host: RoomHost<Who, Viewer>;
  readonly #socket: SubscriptionSocket;
  readonly #waiting: FeedEvent[] = [];
  /** The viewer as they were before each change of the directory that may show in the room. */
  readonly #uncompared: Viewer[] = [];
  #admitted: Admitted<Viewer> | null = null;
  #people: RoomPeople | null = null;
  #view: LeaderView | null = null;
  #draining = false;
  #comparing = false;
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
    const { viewer, snapshot, time } = await this.#host.open(this.who, this.room);
    acknowledge(snapshot);
    this.#admitted = { viewer, since: time };
    void this.#drain();
  }

  queue(entry: FeedEvent): void {
    if (this.#waiting.push(entry) > MAX_WAITING) this.#socket.overflow();
  }

  flush(): Promise<void> {
    return this.#drain();
  }

  get isAdmitted(): boolean {
    return this.#admitted !== null;
  }

  /** The list is queued behind access checks like an event, but only the latest is sent. */
  showPeople(people: RoomPeople): void {
    this.#people = people;
    void this.#drain();
  }

  /** Queued like the list of people. */
  showView(view: LeaderView): void {
    if (view.user !== this.following) return;
    this.#view = view;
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
      // Views can flow for hours without an event.
      if (this.#view && this.#hasExpired()) await this.#host.admit(this.who, this.room);
      for (
        let entry = this.#waiting.shift();
        entry && !this.#closed;
        entry = this.#waiting.shift()
      ) {
        if (this.#hasExpired()) await this.#host.admit(this.who, this.room);
        // Every event is compared with the snapshot's time, since the feed may lag behind it.
        if (entry.time <= admitted.since) continue;
        const event =
          entry.event.type === 'access.changed'
            ? await this.#followAccess(admitted, entry.event)
            : this.#host.present(admitted.viewer, this.room, entry.event);
        if (event && !this.#closed) this.#socket.send(event);
      }
      if (this.#people && !this.#closed) this.#socket.showPeople(this.#people);
      this.#people = null;
      if (this.#view && !this.#closed) this.#socket.showView(this.#view);
      this.#view = null;
    } catch (error) {
      if (!this.#closed) this.#socket.evict(error);
    } finally {
      this.#draining = false;
    }
  }

  /** Throws if the viewer may no longer see the room. Returns the event that tells of the change. */
  async #followAccess(
    admitted: Admitted<Viewer>,
    change: StoredEvent<'access.changed'>,
  ): Promise<RoomEvent | null> {
    const before = admitted.viewer;
    const { onlyDirectory, onlyWork } = change.data;
    if (onlyWork && !(await this.#host.isConcernedBy(onlyWork, before, this.room))) return null;
    const followed =
      onlyDirectory && (await this.#host.followDirectory(this.who, before, this.room, change));
    if (!followed) {
      admitted.viewer = await this.#host.admit(this.who, this.room);
      this.#outdate();
      return null;
    }
    admitted.viewer = followed.viewer;
    if (followed.mayDiffer) {
      this.#uncompared.push(before);
      void this.#compare(admitted);
    }
    return followed.event;
  }

  /** Events go on meanwhile, since the viewer's rights are not in doubt. */
  async #compare(admitted: Admitted<Viewer>): Promise<void> {
    if (this.#comparing) return;
    this.#comparing = true;
    while (this.#uncompared.length > 0 && !this.#closed) {
      const verdict = this.#host.differs(this.room, this.#uncompared.splice(0), admitted.viewer);
      // If there is no telling, a new snapshot settles it, or its refusal says why.
      if (await verdict.catch(() => true)) this.#outdate();
    }
    this.#comparing = false;
  }

  #outdate(): void {
    if (!this.#closed) this.#socket.outdate();
  }

  #hasExpired(): boolean {
    return this.who?.expires !== undefined && this.who.expires.getTime() < Date.now();
  }
}
