import type { EventData } from '../../../../models/contracts/events.ts';
import { WebhookEventType } from '../../../../models/contracts/feeds/webhooks.ts';
import type { Origin, StoredWebhook } from '../../../../models/db/schemas/feeds.ts';
import { findAudience } from '../../../access/audience.ts';
import { actorFor } from '../../../access/authenticate.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import { knowsProject } from '../../../access/visibility.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { addDelivery, dropDeliveries } from './log.ts';
import { maySee, originOf, type SendableEvent } from './origin.ts';
import { payloadFor } from './payload.ts';
import { newMessage } from './request.ts';

/** Whole deliveries go, since a receiver's reply may repeat what it was sent. */
export function eraseDeliveries(tx: Transaction, { review, topics }: Erasure): Promise<void> {
  return dropDeliveries(tx, {
    $or: [{ 'origin.review': review }, { 'origin.topic': { $in: topics } }],
  });
}

async function dropIfErased(
  tx: Transaction,
  { comment }: EventData<'comment.removed'>,
): Promise<void> {
  if (comment.erased) await dropDeliveries(tx, { 'origin.comment': comment.id });
}

export const webhookReactions: Reactions = {
  'comment.updated': dropIfErased,
  'comment.removed': dropIfErased,
};

async function asOwner(
  tx: Transaction,
  { owner }: StoredWebhook,
  event: SendableEvent,
): Promise<Context> {
  const ctx = { ...tx, actor: await actorFor(tx.app, owner) };
  // Only this transaction knows of a project or depot that is brand new, or has just been closed.
  const isOfProject = event.type === 'activity.added' && event.data.activity.type === 'project';
  const isOfDepot = event.type === 'depot.added' || event.type === 'depot.updated';
  return isOfProject || isOfDepot ? withFreshDirectory(ctx) : ctx;
}

function isInProject({ actor }: Context, project: string, { projects }: Origin): boolean {
  return projects.some(({ id }) => id === project) && knowsProject(actor, project);
}

/** A delivery is stored with its event, so that a crash loses none. */
async function planDeliveries(tx: Transaction, event: SendableEvent): Promise<void> {
  // The same query for every event, so that one cached answer serves all.
  const active = await findAudience(tx, 'webhooks', {
    events: { $in: WebhookEventType.options },
    paused: false,
  });
  const webhooks = active.filter(({ events }) => events.includes(event.type));
  if (webhooks.length === 0) return;

  const origin = await originOf(tx, event);
  const happened = { ...event, actor: tx.actor.id, requestKey: null, at: tx.happened };
  for (const webhook of webhooks) {
    const owner = await asOwner(tx, webhook, event);
    if (webhook.project !== null && !isInProject(owner, webhook.project, origin)) continue;
    if (!(await maySee(owner, origin))) continue;
    const payload = await payloadFor(owner, webhook.format, happened);
    if (!payload) continue;
    await addDelivery(tx, webhook, { event: event.type, origin, ...newMessage(payload) });
  }
}

export const deliveryProjection: Reactions = Object.fromEntries(
  WebhookEventType.options.map((type) => [
    type,
    (tx: Transaction, data: SendableEvent['data']) =>
      planDeliveries(tx, { type, data } as SendableEvent),
  ]),
);
