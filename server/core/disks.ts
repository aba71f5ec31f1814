import type { Db } from 'mongodb';
import type { Logger } from 'pino';
import type { Shortage } from '../../models/contracts/admin/queue.ts';
import { OutOfRoom } from './errors.ts';
import {
  databaseSpace,
  describeShortage,
  localSpaces,
  type Space,
  shortageOf,
} from './free-space.ts';
import type { Lifetime } from './lifetime.ts';
import { outageCauses } from './outages.ts';
import { describeLimit } from './parse.ts';
import type { Settings } from './settings/settings.ts';

declare module './context.ts' {
  interface App {
    disks: Disks;
  }
}

const WATCH_MS = 5000;
const DATABASE_WATCH_MS = 30_000;

/** How often work that is under way looks at the disk again. */
const RECHECK = { bytes: 4 * 2 ** 20, ms: 500 };

/** What is refused, as the refusal names it. */
type Intake =
  'pushes' | 'uploads' | 'Git LFS uploads' | 'imports' | 'mirror fetches' | 'archives' | 'backups';

/** Keeps a reserve of free space from whatever is large, so that MongoDB can go on writing. */
export class Disks {
  readonly #settings: () => Settings;
  readonly #db: Db;
  #database: Space | null = null;
  #lastSeen: Shortage | null = null;

  constructor(settings: () => Settings, db: Db) {
    this.#settings = settings;
    this.#db = db;
  }

  /** Not a periodic job, since those need the database, and this must explain why it has stopped. */
  watch(lifetime: Lifetime, log: Logger): void {
    const cause = (): string | null =>
      this.#lastSeen?.isFull ? describeShortage(this.#lastSeen) : null;
    outageCauses.add(cause);
    lifetime.onEnd(() => outageCauses.delete(cause));
    lifetime.repeat(DATABASE_WATCH_MS, () => this.measureDatabase());
    lifetime.repeat(WATCH_MS, async () => {
      const shortage = await this.shortage();
      if (shortage && shortage.isFull !== this.#lastSeen?.isFull)
        log.warn(describeShortage(shortage));
      this.#lastSeen = shortage;
    });
  }

  /** The last figure stands while an outside database does not answer. */
  async measureDatabase(): Promise<void> {
    if (!this.#settings().mongo_url) return;
    this.#database = (await databaseSpace(this.#db)) ?? this.#database;
  }

  async spaces(): Promise<Space[]> {
    return [...(await localSpaces(this.#settings())), ...(this.#database ? [this.#database] : [])];
  }

  async shortage(): Promise<Shortage | null> {
    return shortageOf(await this.spaces(), this.#settings().disk);
  }

  /** Refuses if storing `bytes` more would leave less than the reserve. */
  async checkRoom(intake: Intake, bytes = 0): Promise<void> {
    const refusal = this.#refusal(intake, await this.spaces(), bytes);
    if (refusal) throw refusal;
  }

  #refusal(intake: Intake, spaces: readonly Space[], bytes = 0): OutOfRoom | null {
    const shortage = shortageOf(spaces, this.#settings().disk, bytes);
    if (!shortage?.isFull) return null;
    return new OutOfRoom(
      `The server's disk is too full for ${intake}: ${describeLimit(shortage.below)} must stay free (disk.reserve_bytes). Ask an administrator to make room.`,
    );
  }

  /**
   * Passes a body on until it reaches the reserve. The rest is read and dropped before the refusal,
   * since a client reads no reply until it has sent everything.
   */
  async *metered(intake: Intake, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    const atStart = await this.spaces();
    let [size, checked] = [0, 0];
    let refusal: OutOfRoom | null = null;
    for await (const chunk of chunks) {
      size += chunk.length;
      if (!refusal && size >= checked + RECHECK.bytes) {
        checked = size;
        // Git holds a whole file in memory before it writes any, so the disk alone would tell late.
        refusal =
          this.#refusal(intake, atStart, size) ?? this.#refusal(intake, await this.spaces());
      }
      if (!refusal) yield chunk;
    }
    if (refusal) throw refusal;
  }

  /** For output of unknown size: `work` is aborted once it reaches the reserve. */
  async whileRoomLasts<Result>(
    intake: Intake,
    stopping: AbortSignal,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    await this.checkRoom(intake);
    const full = new AbortController();
    const check = (): Promise<void> =>
      this.checkRoom(intake).catch((error: unknown) => full.abort(error));
    const timer = setInterval(check, RECHECK.ms);
    try {
      return await work(AbortSignal.any([stopping, full.signal]));
    } catch (error) {
      throw full.signal.aborted ? full.signal.reason : error;
    } finally {
      clearInterval(timer);
    }
  }
}
