import type { StoredDelivery, StoredWebhook } from '../../../../models/db/schemas/feeds.ts';
import { findPauseReason } from '../../../access/paused-tokens.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, Forbidden } from '../../../core/errors.ts';
import type { Claim } from '../../../core/fair-turns.ts';
import { transact } from '../../../core/transact.ts';
import { callOut, checkDelivered, destinationOf } from '../../../outbound/index.ts';
import type { Subject, TaskHandler } from '../../../queue/tasks.ts';
import { updateDelivery } from './log.ts';
import { maySee } from './origin.ts';
import { signedRequest, withoutSecrets } from './request.ts';
import { openTarget, sealExchange } from './secrets.ts';

const MAX_ATTEMPTS = 5;

interface Waiting {
  delivery: StoredDelivery;
  webhook: StoredWebhook;
}

/** Null once the delivery is settled or erased, or its webhook is gone. */
async function findWaiting({ db }: Context, id: number): Promise<Waiting | null> {
  const delivery = await db.deliveries.findOne({ id, status: 'pending' });
  if (!delivery) return null;
  const webhook = await db.webhooks.findOne({ id: delivery.webhook });
  // It was planned while its webhook was being deleted.
  if (!webhook) await db.deliveries.delete({ id });
  return webhook && { delivery, webhook };
}

async function attempt(
  ctx: Context,
  { delivery, webhook }: Waiting,
  stopping: AbortSignal,
): Promise<void> {
  if (webhook.paused) throw new Conflict('The webhook was paused.');
  const reason = await findPauseReason(ctx.app, webhook.owner);
  if (reason) throw new Forbidden(`The webhook is on hold: ${reason}`);
  if (!(await maySee(ctx, delivery.origin))) {
    throw new Forbidden("The webhook's owner may no longer see what this is about.");
  }
  const target = openTarget(ctx.app, webhook, 'call');
  // Only its owner can save a webhook, and they read the replies.
  const isTrusted = can(ctx.actor, 'call.trust');
  const exchange = await callOut(ctx.app, signedRequest(target, delivery), { isTrusted, stopping });
  const sealed = await sealExchange(ctx.app, delivery.id, withoutSecrets(exchange, target));
  const { problem, isPassing } = exchange;
  const attempts = delivery.attempts + 1;
  const triesAgain = isPassing && attempts < MAX_ATTEMPTS;
  const settled = problem ? 'failed' : 'delivered';
  await transact(ctx, (tx) =>
    updateDelivery(tx, webhook, delivery.id, {
      status: triesAgain ? 'pending' : settled,
      attempts,
      problem,
      exchange: sealed,
    }),
  );
  checkDelivered(exchange);
}

/** It runs as the webhook's owner. */
export const deliver: TaskHandler<'webhook.deliver'> = {
  turns: {
    kind: 'calls',
    async claim(ctx, { delivery }): Promise<Omit<Claim, 'user'>> {
      const webhook = (await findWaiting(ctx, delivery))?.webhook;
      if (!webhook) return {};
      const { url } = openTarget(ctx.app, webhook, 'call');
      // One at a time, so that a receiver gets its deliveries in order.
      return { destination: destinationOf(url), subject: `webhook ${webhook.id}` };
    },
  },

  async describe({ db }, { delivery: id }): Promise<Subject | null> {
    const delivery = await db.deliveries.findOne({ id });
    const webhook = delivery && (await db.webhooks.findOne({ id: delivery.webhook }));
    // A project's own may have a name that is as private as the project.
    return (
      webhook && {
        review: delivery.origin.review,
        subject: webhook.project ? `#${webhook.id}` : webhook.name,
      }
    );
  },

  async run(ctx, { delivery }, stopping): Promise<void> {
    const waiting = await findWaiting(ctx, delivery);
    if (waiting) await attempt(ctx, waiting, stopping);
  },

  async giveUp(ctx, { delivery: id }, problem): Promise<void> {
    const waiting = await findWaiting(ctx, id);
    if (!waiting) return;
    await transact(ctx, (tx) =>
      updateDelivery(tx, waiting.webhook, id, { status: 'failed', problem }),
    );
  },
};
