import type { Actor } from '../../core/context.ts';

export interface Right<Args extends unknown[]> {
  /** Completes "Log in to …" and "You may not …". */
  wording: string;
  allows(actor: Actor, ...args: Args): boolean;
}

export function right<Args extends unknown[]>(
  wording: string,
  allows: Right<Args>['allows'],
): Right<Args> {
  return { wording, allows };
}

export function mayBrowse(actor: Actor): boolean {
  return actor.role !== 'outsider';
}

export function hasAccount(actor: Actor): boolean {
  return actor.role !== 'outsider' && actor.role !== 'visitor';
}

type Ranked = Pick<Actor, 'role' | 'limits'>;

export function hasAdminRole({ role }: Ranked): boolean {
  return role === 'admin' || role === 'super';
}

/** An administrator's rights reach every depot, so a token for some depots has none of them. */
export function isAdmin(actor: Ranked): boolean {
  return hasAdminRole(actor) && !actor.limits?.depots;
}

export function isSuper(actor: Ranked): boolean {
  return actor.role === 'super' && isAdmin(actor);
}

/** Required to create anything that would outlive a token or escape its limits. */
export function isUnlimited(actor: Actor): boolean {
  return hasAccount(actor) && !actor.limits;
}

export function mayAct(actor: Actor): boolean {
  return hasAccount(actor) && !actor.limits?.readOnly;
}

export function isAmong(actor: Actor, principals: readonly string[]): boolean {
  return actor.directory.includes(principals, actor.id);
}
