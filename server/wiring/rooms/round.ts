import type { Snapshot } from '../../../models/contracts/rooms.ts';
import type { ClusterTime, Tables } from '../../../models/db/database.ts';
import type { Directory } from '../../../models/rules/people/directory.ts';
import type { Accounts } from '../../access/auth-cache.ts';
import { loadDirectory } from '../../access/directory.ts';
import { rightsKeyOf } from '../../access/viewer-cache-key.ts';
import type { App, Context } from '../../core/context.ts';
import type { RoomDefinition } from '../../core/live.ts';
import { type Read, SharedReads } from './shared-reads.ts';

export interface Room {
  name: string;
  key: string;
  definition: RoomDefinition<Snapshot>;
}

interface Moment {
  time: ClusterTime;
  directory: Directory;
  /** No older than `time`, so nothing is read for someone who was signed out by then. */
  accounts: Accounts;
}

/** One point in the database's history, at which many viewers are served. */
export class Round {
  readonly moment: Moment;
  readonly #reads: SharedReads;
  /** By room and rights: a snapshot that does not depend on its viewer's id, and what it read. */
  readonly #shared = new Map<string, { snapshot: Snapshot; log: Read[] }>();

  static async open(app: App, db: Tables, time: ClusterTime): Promise<Round> {
    const [directory, accounts] = await Promise.all([loadDirectory(app, db), app.authCache.now()]);
    return new Round(db, { time, directory, accounts });
  }

  private constructor(db: Tables, moment: Moment) {
    this.moment = moment;
    this.#reads = new SharedReads(db);
  }

  /** The viewer, reading as of this round. */
  within(viewer: Context, log?: Read[]): Context {
    return { ...viewer, db: this.#reads.tables(log) };
  }

  /**
   * Throws unless the viewer may see the room. Two viewers get one snapshot if they have the same
   * rights, and no query or row behind it names either: no rule can tell them apart then.
   */
  async snapshot(viewer: Context, { name, key, definition }: Room): Promise<Snapshot> {
    const { id } = viewer.actor;
    const isNamedIn = (reads: Read[]): boolean => id !== null && reads.some((one) => one.names(id));
    const cacheKey = definition.isShared && JSON.stringify([name, rightsKeyOf(viewer.actor)]);
    const known = cacheKey && this.#shared.get(cacheKey);
    if (known && !isNamedIn(known.log)) return known.snapshot;

    const log: Read[] = [];
    const ctx = this.within(viewer, log);
    await definition.admit(ctx, key);
    const snapshot = await definition.snapshot(ctx, key);
    if (cacheKey && !isNamedIn(log)) this.#shared.set(cacheKey, { snapshot, log });
    return snapshot;
  }
}
