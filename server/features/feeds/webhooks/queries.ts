import type { Delivery, Webhook } from '../../../../models/contracts/feeds/webhooks.ts';
import type { StoredDelivery, StoredWebhook } from '../../../../models/db/schemas/feeds.ts';
import { authorize, can, isAdmin, signedIn } from '../../../access/policy.ts';
import type { Actor, Context } from '../../../core/context.ts';
import { Forbidden, NotFound } from '../../../core/errors.ts';
import { awaitProjections } from '../../../core/projector.ts';
import { MAX_LOGGED, summarize } from './log.ts';
import { maySee } from './origin.ts';

export function withoutTarget({ sealed, ...webhook }: StoredWebhook): Webhook {
  return webhook;
}

/** An administrator may not know of the private project that someone's webhook is for. */
export function presentWebhook(viewer: Actor, webhook: Webhook): Webhook {
  const project = viewer.directory.projects.get(webhook.project ?? '');
  const isKnown = viewer.id === webhook.owner || (project && can(viewer, 'project.view', project));
  return isKnown ? webhook : { ...webhook, project: null };
}

export async function loadWebhook(
  { actor, db }: Context,
  id: number,
  action: 'webhook.edit' | 'webhook.oversee' = 'webhook.edit',
): Promise<StoredWebhook> {
  authorize(actor, 'webhook.use');
  const webhook = await db.webhooks.findOne({ id });
  if (!webhook) throw new NotFound(`There is no webhook ${id}.`);
  authorize(actor, action, webhook);
  return webhook;
}

export async function listWebhooks({ actor, db }: Context): Promise<Webhook[]> {
  authorize(actor, 'webhook.use');
  const filter = isAdmin(actor) ? {} : { owner: signedIn(actor) };
  const webhooks = await db.webhooks.find(filter, { sort: { id: 1 } });
  return webhooks.map((webhook) => presentWebhook(actor, withoutTarget(webhook)));
}

export async function listDeliveries(
  ctx: Context,
  webhook: number,
  limit = MAX_LOGGED,
): Promise<Delivery[]> {
  await loadWebhook(ctx, webhook);
  await awaitProjections(ctx);
  return (await ctx.db.deliveries.find({ webhook }, { sort: { id: -1 }, limit })).map(summarize);
}

export async function loadDelivery(ctx: Context, id: number): Promise<StoredDelivery> {
  authorize(ctx.actor, 'webhook.use');
  const delivery = await ctx.db.deliveries.findOne({ id });
  if (!delivery) throw new NotFound(`Delivery ${id} is not in the log.`);
  await loadWebhook(ctx, delivery.webhook);
  if (!(await maySee(ctx, delivery.origin))) {
    throw new Forbidden('You may no longer see what this delivery is about.');
  }
  return delivery;
}
