import type { Role, User } from '../../models/contracts/users.ts';
import type { Actor } from '../core/context.ts';
import { Forbidden, NotSignedIn } from '../core/errors.ts';

interface InDepot {
  depot: string;
}

interface Written extends InDepot {
  user: string;
}

/** Each action, and what it is done to. */
interface Subjects {
  'site.view': [];
  'site.manage': [];
  'user.seeAddresses': [];
  'user.create': [role: Role];
  'user.edit': [user: User];
  'user.setRole': [];
  'depot.read': [thing: InDepot];
  'depot.write': [thing: InDepot];
  'depot.manage': [];
  'review.request': [change: InDepot];
  'review.vote': [review: InDepot];
  'review.move': [review: InDepot];
  'comment.add': [topic: InDepot];
  'comment.update': [comment: InDepot];
  'comment.edit': [comment: Written];
  'comment.delete': [comment: Written];
  'comment.redact': [comment: Written];
  'suggestion.apply': [review: InDepot & { author: string }];
}

type Action = keyof Subjects;

interface Rule<Subject extends unknown[]> {
  /** Completes "Log in to …" and "You may not …". */
  wording: string;
  allows(actor: Actor, ...subject: Subject): boolean;
}

function mayLook(actor: Actor): boolean {
  return actor.role !== 'outsider';
}

function hasAccount(actor: Actor): boolean {
  return actor.role !== 'outsider' && actor.role !== 'visitor';
}

export function isAdmin({ role }: Pick<Actor, 'role'>): boolean {
  return role === 'admin' || role === 'super';
}

export function isSuper({ role }: Pick<Actor, 'role'>): boolean {
  return role === 'super';
}

/** An administrator who could reset another's password could take over their rights. */
function manages(actor: Actor, role: Role): boolean {
  return role === 'user' ? isAdmin(actor) : isSuper(actor);
}

function wrote(actor: Actor, { user }: Written): boolean {
  return actor.id === user;
}

const RULES: { [A in Action]: Rule<Subjects[A]> } = {
  'site.view': { wording: 'use this server', allows: mayLook },
  'site.manage': { wording: 'manage this server', allows: isAdmin },
  'user.seeAddresses': { wording: 'see mail addresses', allows: hasAccount },
  'user.create': { wording: 'create such an account', allows: manages },
  'user.edit': {
    wording: 'change this account',
    allows: (actor, user) => actor.id === user.id || manages(actor, user.role),
  },
  'user.setRole': { wording: 'change roles', allows: isSuper },
  'depot.read': { wording: 'read this depot', allows: mayLook },
  'depot.write': { wording: 'write to this depot', allows: hasAccount },
  'depot.manage': { wording: 'manage depots', allows: isAdmin },
  'review.request': { wording: 'request a review', allows: hasAccount },
  'review.vote': { wording: 'vote', allows: hasAccount },
  'review.move': { wording: 'change the state of a review', allows: hasAccount },
  'comment.add': { wording: 'comment', allows: hasAccount },
  'comment.update': { wording: 'like, mark, flag or archive comments', allows: hasAccount },
  'comment.edit': { wording: "edit someone else's comment", allows: wrote },
  'comment.delete': { wording: "delete someone else's comment", allows: wrote },
  'comment.redact': { wording: 'redact comments', allows: isAdmin },
  'suggestion.apply': {
    wording: "apply suggestions to someone else's review",
    allows: (actor, { author }) => actor.id === author,
  },
};

/** The one policy, which HTTP, Git and rooms all ask. */
export function can<A extends Action>(actor: Actor, action: A, ...subject: Subjects[A]): boolean {
  return RULES[action].allows(actor, ...subject);
}

export function authorize<A extends Action>(
  actor: Actor,
  action: A,
  ...subject: Subjects[A]
): void {
  if (can(actor, action, ...subject)) return;
  const { wording } = RULES[action];
  throw hasAccount(actor)
    ? new Forbidden(`You may not ${wording}.`)
    : new NotSignedIn(`Log in to ${wording}.`);
}

/** The id of the user who acts. */
export function signedIn(actor: Actor): string {
  if (actor.id === null) throw new NotSignedIn('Log in to do that.');
  return actor.id;
}
