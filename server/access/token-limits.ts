import type { Actor } from '../core/context.ts';
import { Forbidden } from '../core/errors.ts';

/**
 * The calls that change only what is in one depot, where the policy then checks which. The others
 * change accounts, projects or rules, and each of those is a way into more depots.
 */
const WITHIN_A_DEPOT = [
  /^\/(attachments|changes|comments?|drafts|edits|files|reviews)(\/|$)/,
  /^\/depots\/:name\/(reviews|locks|mirror\/fetch)(\/|$)/,
];

/** Refuses a call that writes, at the path of its route, if the caller's token is not for that. */
export function checkTokenWrites({ limits }: Actor, path: string): void {
  if (limits?.readOnly) throw new Forbidden('This token is read-only.');
  if (limits?.depots && !WITHIN_A_DEPOT.some((calls) => calls.test(path))) {
    throw new Forbidden('This token is limited to some depots, and changes nothing outside them.');
  }
}
