import type { Role, User } from '../../../models/contracts/people/users.ts';
import type { Actor } from '../../core/context.ts';
import { hasAccount, isAdmin, isSuper, isUnlimited, mayBrowse, right } from './right.ts';

/** An administrator who could reset another's password could take over their rights. */
function manages(actor: Actor, role: Role): boolean {
  return role === 'user' ? isAdmin(actor) : isSuper(actor);
}

/**
 * Needs an unlimited actor, since a new account would outlive a token and have none of its limits.
 */
function admits(actor: Actor, role: Role): boolean {
  return isUnlimited(actor) && manages(actor, role);
}

function isSelfOrAdmin(actor: Actor, user: User): boolean {
  return actor.id === user.id || isAdmin(actor);
}

/** A limited token cannot create tokens, or it could be traded for one with more rights. */
function managesTokens(actor: Actor, user: User): boolean {
  return isUnlimited(actor) && (user.service ? isAdmin(actor) : actor.id === user.id);
}

export const accountRights = {
  'site.view': right('use this server', mayBrowse),
  'site.manage': right('manage this server', isAdmin),
  'site.grant': right(
    'do this with a limited token, since it would outlast that. An administrator can log in to do it',
    (actor) => isUnlimited(actor) && isAdmin(actor),
  ),
  'site.seeHealth': right('see whether this server is well', hasAccount),
  'user.seeAddresses': right('see mail addresses', hasAccount),
  'user.create': right('create such an account, or do so with a limited token', admits),
  'user.enable': right('enable this account, or do so with a limited token', admits),
  'user.edit': right(
    'change this account',
    (actor, user: User) => actor.id === user.id || manages(actor, user.role),
  ),
  'user.setRole': right('change roles', isSuper),
  'user.disable': right('disable or enable this account', (actor, user: User) =>
    manages(actor, user.role),
  ),
  'user.secure': right(
    'change how this account signs in, or do so with a limited token',
    (actor, user: User) =>
      isUnlimited(actor) && (actor.id === user.id || manages(actor, user.role)),
  ),
  'user.viewSettings': right("see someone else's settings", isSelfOrAdmin),
  'user.unfollowAll': right('change whom someone else follows', isSelfOrAdmin),
  'token.manage': right(
    "manage this account's tokens, or do so with a limited token",
    managesTokens,
  ),
  'user.handOver': right("hand over someone's work", isAdmin),
};
