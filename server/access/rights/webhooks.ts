import type { Actor } from '../../core/context.ts';
import { isAdmin, isUnlimited, right } from './right.ts';

interface Owned {
  owner: string;
}

function owns(actor: Actor, { owner }: Owned): boolean {
  return isUnlimited(actor) && actor.id === owner;
}

// A webhook receives everything that its owner sees, so a limited token has no rights over one.
export const webhookRights = {
  'webhook.use': right('use webhooks', isUnlimited),
  'webhook.edit': right("open someone else's webhook", owns),
  'webhook.oversee': right(
    "pause or delete someone else's webhook",
    (actor, webhook: Owned) => owns(actor, webhook) || (isUnlimited(actor) && isAdmin(actor)),
  ),
};
