// What a write to a depot stores in MongoDB once Git has taken it.
import type { OutcomeKind, Outcomes } from '../../models/db/records.ts';
import type { Context, Transaction } from '../core/context.ts';

declare module '../core/context.ts' {
  interface App {
    outcomes: OutcomeHandlers;
  }
}

/** The part of an outcome that joins the closing transaction. The write is done, so it cannot refuse. */
export type FinalStep = (tx: Transaction) => Promise<void>;

/** A handler does its long work first, in a way that is safe to repeat. */
export type OutcomeHandlers = {
  [Kind in OutcomeKind]: (
    ctx: Context,
    data: Outcomes[Kind],
    depot: string,
  ) => Promise<FinalStep> | FinalStep;
};
