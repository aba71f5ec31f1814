import type { DepotAccess } from '../../../models/rules/people/directory.ts';
import type { Actor } from '../../core/context.ts';
import { hasAccount, hasAdminRole, isAdmin, isAmong, mayAct, mayBrowse, right } from './right.ts';

export interface InDepot {
  depot: string;
}

function accessTo(actor: Actor, { depot }: InDepot): Omit<DepotAccess, 'name'> {
  // Administrators decide who has access, so a depot's lists do not restrict them.
  const access = hasAdminRole(actor) ? null : actor.directory.depots.get(depot.normalize('NFC'));
  return access ?? { readers: null, writers: null, requireLogin: false };
}

export function reads(actor: Actor, thing: InDepot): boolean {
  if (actor.limits?.depots?.includes(thing.depot.normalize('NFC')) === false) return false;
  const { readers, writers, requireLogin } = accessTo(actor, thing);
  if (requireLogin && !hasAccount(actor)) return false;
  return mayBrowse(actor) && (readers === null || isAmong(actor, [...readers, ...(writers ?? [])]));
}

export function writes(actor: Actor, thing: InDepot): boolean {
  const { writers } = accessTo(actor, thing);
  return mayAct(actor) && reads(actor, thing) && (writers === null || isAmong(actor, writers));
}

export const depotRights = {
  'depot.read': right('read this depot', reads),
  'depot.write': right('write to this depot', writes),
  'depot.manage': right('manage depots', isAdmin),
  'tag.move': right(
    'move or delete any tag',
    (actor: Actor) => mayAct(actor) && hasAdminRole(actor),
  ),
  'queue.reorder': right('move reviews to the front of a commit queue', isAdmin),
};
