import type { Actor } from '../../core/context.ts';

export interface Right<Subject extends unknown[]> {
  /** Completes "Log in to …" and "You may not …". */
  wording: string;
  allows(actor: Actor, ...subject: Subject): boolean;
}

export function right<Subject extends unknown[]>(
  wording: string,
  allows: Right<Subject>['allows'],
): Right<Subject> {
  return { wording, allows };
}

export function mayLook(actor: Actor): boolean {
  return actor.role !== 'outsider';
}

export function hasAccount(actor: Actor): boolean {
  return actor.role !== 'outsider' && actor.role !== 'visitor';
}

export function isAdmin({ role }: Pick<Actor, 'role'>): boolean {
  return role === 'admin' || role === 'super';
}

export function isSuper({ role }: Pick<Actor, 'role'>): boolean {
  return role === 'super';
}

export function isAmong(actor: Actor, principals: readonly string[]): boolean {
  return actor.directory.includes(principals, actor.id);
}
