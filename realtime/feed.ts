import { setTimeout as sleep } from 'node:timers/promises';
import type {
  ChangeStream,
  ChangeStreamDeleteDocument,
  ChangeStreamInsertDocument,
  Db,
  Timestamp,
} from 'mongodb';
import type { StoredEvent } from '../models/contracts/events.ts';
import { type ClusterTime, toClusterTime } from '../models/db/database.ts';

const RETRY_MS = 500;

export interface FedEvent {
  event: StoredEvent;
  /** When its transaction committed. Events of one transaction share it. */
  time: ClusterTime;
}

export interface FeedListener {
  onEvent(fed: FedEvent): void;
  /** A row of presence came, went or was replaced. */
  onPresence(id: unknown): void;
  /** The feed has started over, and events from before now may have been missed. */
  onGap(): void;
  onError(error: unknown): void;
}

const WATCHED = {
  $or: [
    { 'ns.coll': 'events', operationType: 'insert' },
    // Updates only push back a row's expiry.
    { 'ns.coll': 'presence', operationType: { $in: ['insert', 'replace', 'delete'] } },
  ],
};

type Change = ChangeStreamInsertDocument<StoredEvent> | ChangeStreamDeleteDocument;

/** Every event that any process stores, in commit order, through one change stream. */
export class Feed {
  readonly #db: Db;
  readonly #listener: FeedListener;
  #stream: ChangeStream<StoredEvent, Change> | null = null;
  #stopped = false;

  constructor(db: Db, listener: FeedListener) {
    this.#db = db;
    this.#listener = listener;
  }

  get isRunning(): boolean {
    return this.#stream !== null;
  }

  /** Once this resolves, no later event is missed without `onGap`. */
  async start(): Promise<void> {
    await this.#open();
    void this.#follow();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#stream?.close();
  }

  async #open(): Promise<void> {
    // A stream opens lazily, so it is told to start from a time that snapshots have reached.
    const { cursor } = await this.#db.command({
      find: 'events',
      limit: 1,
      singleBatch: true,
      readConcern: { level: 'snapshot' },
    });
    const startAtOperationTime: Timestamp = cursor.atClusterTime;
    this.#stream = this.#db.watch([{ $match: WATCHED }], { startAtOperationTime });
  }

  /** The driver resumes a stream by itself where it can. What it throws is a gap. */
  async #follow(): Promise<void> {
    while (!this.#stopped) {
      try {
        if (!this.#stream) {
          await this.#open();
          this.#listener.onGap();
        }
        if (!this.#stopped) await this.#deliver();
      } catch (error) {
        if (!this.#stopped) this.#listener.onError(error);
      }
      await this.#stream?.close().catch(() => undefined);
      this.#stream = null;
      await sleep(RETRY_MS, undefined, { ref: false });
    }
  }

  async #deliver(): Promise<void> {
    for await (const change of this.#stream ?? []) {
      if (change.ns.coll === 'presence') this.#listener.onPresence(change.documentKey._id);
      else if (change.operationType === 'insert' && change.clusterTime) {
        const time = toClusterTime(change.clusterTime);
        this.#listener.onEvent({ event: change.fullDocument, time });
      }
    }
  }
}
