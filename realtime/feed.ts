import { setTimeout as sleep } from 'node:timers/promises';
import type { ChangeStream, ChangeStreamInsertDocument, Db, Timestamp } from 'mongodb';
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
  /** The feed has started over, and events from before now may have been missed. */
  onGap(): void;
  onError(error: unknown): void;
}

type Stream = ChangeStream<StoredEvent, ChangeStreamInsertDocument<StoredEvent>>;

/** Every event that any process stores, in commit order, through one change stream. */
export class Feed {
  readonly #db: Db;
  readonly #listener: FeedListener;
  #stream: Stream | null = null;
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
    this.#stream = this.#db
      .collection<StoredEvent>('events')
      .watch([{ $match: { operationType: 'insert' } }], { startAtOperationTime });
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
    for await (const { fullDocument, clusterTime } of this.#stream ?? []) {
      if (clusterTime)
        this.#listener.onEvent({ event: fullDocument, time: toClusterTime(clusterTime) });
    }
  }
}
