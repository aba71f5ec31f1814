import type { Actor } from '../core/context.ts';
import { Forbidden, NotSignedIn } from '../core/errors.ts';
import { accountRights } from './rights/accounts.ts';
import { automationRights } from './rights/automation.ts';
import { depotRights } from './rights/depots.ts';
import { jobRights } from './rights/jobs.ts';
import { reviewRights } from './rights/reviews.ts';
import { hasAccount, type Right } from './rights/right.ts';
import { teamRights } from './rights/teams.ts';
import { webhookRights } from './rights/webhooks.ts';

export { isAdmin, isSuper } from './rights/right.ts';

const ALL = {
  ...accountRights,
  ...depotRights,
  ...teamRights,
  ...webhookRights,
  ...reviewRights,
  ...jobRights,
  ...automationRights,
};

type Action = keyof typeof ALL;

/** For each action, the arguments that name what it is done to. */
type ActionArgs = { [A in Action]: (typeof ALL)[A] extends Right<infer Args> ? Args : never };

const RULES = ALL as { [A in Action]: Right<ActionArgs[A]> };

/** The one policy, which HTTP, Git and rooms all ask. */
export function can<A extends Action>(actor: Actor, action: A, ...args: ActionArgs[A]): boolean {
  return RULES[action].allows(actor, ...args);
}

export function authorize<A extends Action>(actor: Actor, action: A, ...args: ActionArgs[A]): void {
  if (can(actor, action, ...args)) return;
  const { wording } = RULES[action];
  throw hasAccount(actor)
    ? new Forbidden(`You may not ${wording}.`)
    : new NotSignedIn(`Log in to ${wording}.`);
}

/** The acting user's id. Throws for someone anonymous. */
export function signedIn(actor: Actor): string {
  if (actor.id === null) throw new NotSignedIn('Log in to do that.');
  return actor.id;
}
