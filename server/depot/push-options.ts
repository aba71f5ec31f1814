import type { Outcome } from '../../models/db/records.ts';
import type { Context } from '../core/context.ts';

/**
 * What `git push -o <name>=<value>` stores on each review that the push makes or continues. It gets
 * every value that was given, and may refuse the push. A new review is not stored yet.
 */
export type PushOption = (ctx: Context, values: string[], review: number) => Promise<Outcome>;

declare module '../core/context.ts' {
  interface App {
    pushOptions: ReadonlyMap<string, PushOption>;
  }
}
