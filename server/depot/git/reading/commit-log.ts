import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Commit, CommitRange } from '../../depot.ts';
import type { Git } from '../git.ts';
import { countCommits, readCommits } from './history.ts';

const OBJECT_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;

/** A larger range, or a longer log, is read from Git each time. */
const MAX_REVISIONS = 20;
const MAX_COMMITS = 100;

const MAX_CHARACTERS = 4_000_000;
/** About what a commit holds besides its message, and what a key takes. */
const OVERHEAD = 1000;
/** The steps of one write ask for the same range again and again. Little else does. */
const TTL_MS = 60_000;

interface Known {
  count: number;
  log?: { mailMap: string | null; commits: readonly Commit[] };
}

/** One for all depots, so that their number does not decide its size. */
export type RecentRanges = LRUCache<string, Known>;

export function newRecentRanges(): RecentRanges {
  return new LRUCache({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: ({ log }) =>
      (log?.commits ?? []).reduce((sum, { message }) => sum + message.length + OVERHEAD, OVERHEAD),
    ttl: TTL_MS,
  });
}

/** Lists and counts the commits of a range, and caches the answers for short ones. */
export class CommitLog {
  /** No depot may answer with what another one holds. */
  readonly #id = randomUUID();
  readonly #git: Git;
  readonly #recent: RecentRanges;
  readonly #mailMap: () => Promise<string | null>;

  constructor(git: Git, recent: RecentRanges, mailMap: () => Promise<string | null>) {
    this.#git = git;
    this.#recent = recent;
    this.#mailMap = mailMap;
  }

  /** Null if the range is not cached. Only one that is given by ids can never change. */
  #keyOf({ heads, excluding }: CommitRange): string | null {
    if (heads.length === 0 || heads.length + excluding.length > MAX_REVISIONS) return null;
    if (![...heads, ...excluding].every((id) => OBJECT_ID.test(id))) return null;
    return `${this.#id} ${heads} ^${[...new Set(excluding)]}`;
  }

  async count(range: CommitRange): Promise<number> {
    const key = this.#keyOf(range);
    const known = key && this.#recent.get(key);
    if (known) return known.count;
    const count = await countCommits(this.#git, range);
    if (key && !this.#recent.has(key)) this.#recent.set(key, { count });
    return count;
  }

  async *read(range: CommitRange): AsyncGenerator<Commit> {
    const key = this.#keyOf(range);
    if (!key) return yield* readCommits(this.#git, range);
    // Authors' names depend on it.
    const mailMap = await this.#mailMap();
    const log = this.#recent.get(key)?.log;
    if (log && log.mailMap === mailMap) return yield* log.commits;

    const commits: Commit[] = [];
    for await (const commit of readCommits(this.#git, range)) {
      if (commits.length <= MAX_COMMITS) commits.push(commit);
      yield commit;
    }
    if (commits.length > MAX_COMMITS || mailMap !== (await this.#mailMap())) return;
    this.#recent.set(key, { count: commits.length, log: { mailMap, commits } });
  }
}
