import type { Actor } from '../core/context.ts';
import { Forbidden } from '../core/errors.ts';

/**
 * The routes that write only within one depot. The policy then checks which depot. All other routes
 * change accounts, projects or rules, which could grant access to more depots.
 */
const WITHIN_A_DEPOT = [
  /^\/(attachments|changes|chat|comments?|drafts|edits|files|reviews)(\/|$)/,
  /^\/depots\/:name\/(reviews|locks|mirror\/fetch)(\/|$)/,
];

/** Refuses a write to this route if the limits of the caller's token forbid it. */
export function checkTokenWrites({ limits }: Actor, path: string): void {
  if (limits?.readOnly) throw new Forbidden('This token is read-only.');
  if (limits?.depots && !WITHIN_A_DEPOT.some((calls) => calls.test(path))) {
    throw new Forbidden('This token is limited to some depots, and changes nothing outside them.');
  }
}
