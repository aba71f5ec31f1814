// What a write to a depot stores in MongoDB once Git has taken it.
import type { OutcomeKind, Outcomes } from '../../models/db/records.ts';
import type { Context, Transaction } from '../core/context.ts';

declare module '../core/context.ts' {
  interface App {
    outcomes: OutcomeHandlers;
  }
}

/**
 * The part of an outcome that runs in the closing transaction. It must not refuse: the refs have
 * moved.
 */
export type FinalStep = (tx: Transaction) => Promise<void>;

/** A handler does its slow work before it returns, and that work must be idempotent. */
export type OutcomeHandlers = {
  [Kind in OutcomeKind]: (
    ctx: Context,
    data: Outcomes[Kind],
    depot: string,
  ) => Promise<FinalStep> | FinalStep;
};
