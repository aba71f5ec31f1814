import type { Collection, Db } from 'mongodb';
import type { LeaderView } from '../models/contracts/reviews/presence.ts';
import type { ViewRecord } from '../models/db/schemas/system.ts';
import type { SocketInRoom } from './presence.ts';
import { Throttle } from './throttle.ts';

/** A window that sends faster than this has only its latest view passed on. */
const RELAY_PAUSE_MS = 15;
const STORE_PAUSE_MS = 100;

/** A row is only a message to the other processes, so nothing reads it later. */
const TIME_TO_LIVE_MS = 60_000;

export interface ViewListener {
  onView(view: LeaderView): void;
  onError(error: unknown): void;
}

/** Passes a leader's views to followers: at once in this process, and through MongoDB to others. */
export class Views {
  readonly #rows: Collection<ViewRecord>;
  readonly #process: string;
  readonly #listener: ViewListener;
  readonly #relaying: Throttle;
  readonly #storing: Throttle;

  constructor(db: Db, process: string, listener: ViewListener) {
    this.#rows = db.collection<ViewRecord>('leaderViews');
    this.#process = process;
    this.#listener = listener;
    this.#relaying = new Throttle(RELAY_PAUSE_MS, listener.onError);
    this.#storing = new Throttle(STORE_PAUSE_MS, listener.onError);
  }

  report({ room, socket }: SocketInRoom, view: LeaderView): void {
    const _id = `${room} ${socket}`;
    this.#relaying.run(_id, async () => this.#listener.onView(view));
    this.#storing.run(_id, () => {
      const expires = new Date(Date.now() + TIME_TO_LIVE_MS);
      const row = { ...view, process: this.#process, expires };
      return this.#rows.replaceOne({ _id }, row, { upsert: true });
    });
  }

  async stop(): Promise<void> {
    await Promise.all([this.#relaying.settled(), this.#storing.settled()]);
  }
}
