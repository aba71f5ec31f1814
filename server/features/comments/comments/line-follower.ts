import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Context } from '../../../core/context.ts';
import type { CommentedLines } from '../../../threads/index.ts';
import { type ContentPair, loadRawDiff } from '../../repositories/index.ts';

/** About how many lines can be followed in the time that it takes to read their file. */
const LINES_PER_PASS = 20;

type Answer = Promise<number | null>;

/** By the ids of the contents, so an answer never goes stale. Its size is its key's. */
const answers = new LRUCache<string, Answer>({
  maxSize: 16_000_000,
  sizeCalculation: (_answer, key) => key.length,
});

interface Batch {
  asked: CommentedLines[];
  lines: Promise<(number | null)[]>;
}

/** Follows lines from one content to another. Those that are asked for together share one index. */
export class LineFollower {
  readonly #ctx: Context;
  readonly #depot: string;
  readonly #open = new Map<string, Batch>();
  /** One file at a time is in memory. */
  #last: Promise<unknown> = Promise.resolve();

  constructor(ctx: Context, depot: string) {
    this.#ctx = ctx;
    this.#depot = depot;
  }

  /** The number that the last of these lines has on the right side, or null if it is gone. */
  follow(ids: ContentPair, lines: CommentedLines): Answer {
    // Depots share no answers, since one may lack the large file behind a content.
    const pair = [
      this.#depot,
      ids.left,
      ids.right,
      this.#ctx.app.settings.limits.diff_bytes,
    ].join();
    const key = `${pair} ${JSON.stringify(lines)}`;
    const known = answers.get(key);
    if (known) return known;

    const batch = this.#open.get(pair) ?? this.#openBatch(pair, ids);
    const index = batch.asked.push(lines) - 1;
    const answer = batch.lines.then((all) => all[index] ?? null);
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    return answer;
  }

  #openBatch(pair: string, ids: ContentPair): Batch {
    const ctx = this.#ctx;
    const depot = ctx.app.depots.open(this.#depot);
    const asked: CommentedLines[] = [];
    const followAll = async (): Promise<(number | null)[]> => {
      await nextTurn();
      const raw = await loadRawDiff(ctx, depot, ids).finally(() => this.#open.delete(pair));
      const passes = 1 + asked.length / LINES_PER_PASS;
      return ctx.app.threads.run(ctx, 'followLines', { raw, asked }, passes);
    };
    const batch = { asked, lines: this.#last.then(followAll, followAll) };
    this.#last = batch.lines;
    this.#open.set(pair, batch);
    return batch;
  }
}
