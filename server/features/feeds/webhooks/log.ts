// The delivery log, which also holds the deliveries that are still to be sent.
import type { Filter } from 'mongodb';
import type { Delivery, Webhook } from '../../../../models/contracts/feeds/webhooks.ts';
import type { StoredDelivery } from '../../../../models/db/schemas/feeds.ts';
import { now } from '../../../core/clock.ts';
import type { Transaction } from '../../../core/context.ts';
import { nextId } from '../../../core/ids.ts';
import { enqueue } from '../../../queue/tasks.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'webhook.deliver': { delivery: number };
  }
}

/** For each webhook. */
export const MAX_LOGGED = 100;
const MAX_WAITING = 500;

type Content = Pick<StoredDelivery, 'event' | 'messageId' | 'body' | 'origin'>;

export function summarize(delivery: StoredDelivery): Delivery {
  const { id, webhook, event, status, attempts, problem, created } = delivery;
  return { id, webhook, event, status, attempts, problem, created };
}

function announce(tx: Transaction, { owner }: Webhook, delivery: StoredDelivery): Promise<void> {
  return tx.record({ type: 'delivery.updated', data: { delivery: summarize(delivery), owner } });
}

export async function addDelivery(
  tx: Transaction,
  webhook: Webhook,
  { event, messageId, body, origin }: Content,
): Promise<Delivery> {
  const waiting = await tx.db.deliveries.count({ webhook: webhook.id, status: 'pending' });
  const isFull = waiting >= MAX_WAITING;
  const delivery: StoredDelivery = {
    id: await nextId(tx, 'delivery'),
    webhook: webhook.id,
    event,
    messageId,
    body,
    origin,
    status: isFull ? 'failed' : 'pending',
    problem: isFull ? `${MAX_WAITING} deliveries were already waiting.` : null,
    attempts: 0,
    exchange: null,
    created: now(),
  };
  await tx.db.deliveries.insert(delivery);
  if (!isFull)
    await enqueue(tx, 'webhook.deliver', { delivery: delivery.id }, { actor: webhook.owner });
  await announce(tx, webhook, delivery);
  return summarize(delivery);
}

export async function dropDeliveries(
  tx: Transaction,
  filter: Filter<StoredDelivery>,
): Promise<void> {
  for (const webhook of await tx.db.deliveries.distinct('webhook', filter)) {
    const ids = await tx.db.deliveries.distinct('id', { ...filter, webhook });
    await tx.db.deliveries.delete({ id: { $in: ids } });
    await tx.record({ type: 'deliveries.removed', data: { webhook, ids } });
  }
}

async function trim(tx: Transaction, webhook: number): Promise<void> {
  const ids = await tx.db.deliveries.distinct('id', { webhook, status: { $ne: 'pending' } });
  const surplus = ids.sort((a, b) => b - a).slice(MAX_LOGGED);
  if (surplus.length > 0) await dropDeliveries(tx, { id: { $in: surplus } });
}

/** One that was erased meanwhile stays erased. */
export async function updateDelivery(
  tx: Transaction,
  webhook: Webhook,
  id: number,
  changes: Partial<StoredDelivery>,
): Promise<void> {
  const delivery = await tx.db.deliveries.update({ id }, { $set: changes });
  if (!delivery) return;
  await announce(tx, webhook, delivery);
  await trim(tx, webhook.id);
}
