import { setTimeout as sleep } from 'node:timers/promises';
import type { ChangeStream, Db, Timestamp } from 'mongodb';
import type { StoredEvent } from '../models/contracts/events.ts';
import { type ClusterTime, toClusterTime } from '../models/db/database.ts';
import type { CursorsRecord, DocumentUpdate } from '../models/db/schemas/editing.ts';
import { bytesOf } from '../models/db/schemas/editing.ts';
import type { ViewRecord } from '../models/db/schemas/system.ts';

const RETRY_MS = 500;

export interface FeedEvent {
  event: StoredEvent;
  /** When its transaction committed. Events of one transaction share it. */
  time: ClusterTime;
}

export interface FeedListener {
  onEvent(entry: FeedEvent): void;
  /** A row of presence came or went, or else was replaced. */
  onPresence(id: unknown, cameOrWent: boolean): void;
  onDocumentUpdate(document: string, update: Uint8Array): void;
  onCursors(row: CursorsRecord): void;
  onView(row: ViewRecord): void;
  /** The feed has started over, and events from before now may have been missed. */
  onGap(): void;
  onError(error: unknown): void;
}

/**
 * The filter of the change stream. It leaves out this process's own updates, cursors and views.
 */
function watchedBy(process: string): object {
  return {
    $or: [
      { 'ns.coll': 'events', operationType: 'insert' },
      // Updates are left out, since they only extend a row's expiry.
      { 'ns.coll': 'presence', operationType: { $in: ['insert', 'replace', 'delete'] } },
      {
        'ns.coll': 'documentUpdates',
        operationType: 'insert',
        'fullDocument.compacted': false,
        'fullDocument.typedIn': { $ne: process },
      },
      {
        'ns.coll': { $in: ['cursors', 'leaderViews'] },
        operationType: { $in: ['insert', 'replace'] },
        'fullDocument.process': { $ne: process },
      },
    ],
  };
}

type Change = {
  _id: unknown;
  operationType: string;
  clusterTime: Timestamp;
  documentKey: { _id: unknown };
  ns: { coll: 'events' | 'presence' | 'documentUpdates' | 'cursors' | 'leaderViews' };
  /** Its type depends on the collection. A deletion has none. */
  fullDocument: StoredEvent & DocumentUpdate & CursorsRecord & ViewRecord;
};

/** Every event that any process stores, in commit order, through one change stream. */
export class Feed {
  readonly #db: Db;
  readonly #watched: object;
  readonly #listener: FeedListener;
  #stream: ChangeStream<StoredEvent, Change> | null = null;
  #stopped = false;

  constructor(db: Db, process: string, listener: FeedListener) {
    this.#watched = watchedBy(process);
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
    // A change stream opens lazily, so it gets an explicit start: the time of a snapshot read.
    const { cursor } = await this.#db.command({
      find: 'events',
      limit: 1,
      singleBatch: true,
      readConcern: { level: 'snapshot' },
    });
    const startAtOperationTime: Timestamp = cursor.atClusterTime;
    this.#stream = this.#db.watch([{ $match: this.#watched }], { startAtOperationTime });
  }

  /** The driver resumes the stream where it can. If it throws, events may have been missed. */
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
      const { ns, documentKey, operationType, clusterTime, fullDocument: row } = change;
      if (ns.coll === 'presence') {
        this.#listener.onPresence(documentKey._id, operationType !== 'replace');
      } else if (ns.coll === 'cursors') this.#listener.onCursors(row);
      else if (ns.coll === 'leaderViews') this.#listener.onView(row);
      else if (ns.coll === 'documentUpdates') {
        this.#listener.onDocumentUpdate(row.document, bytesOf(row));
      } else this.#listener.onEvent({ event: row, time: toClusterTime(clusterTime) });
    }
  }
}
