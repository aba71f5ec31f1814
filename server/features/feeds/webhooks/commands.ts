import type {
  Delivery,
  Webhook,
  WebhookInput,
  WebhookTrial,
} from '../../../../models/contracts/feeds/webhooks.ts';
import type { Exchange } from '../../../../models/contracts/outbound.ts';
import type { StoredWebhook } from '../../../../models/db/schemas/feeds.ts';
import { authorize, can, signedIn } from '../../../access/policy.ts';
import { knowsProject } from '../../../access/visibility.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { awaitProjections } from '../../../core/projector.ts';
import { transact, transactWithSecret } from '../../../core/transact.ts';
import { callInTurn } from '../../../outbound/index.ts';
import { addDelivery } from './log.ts';
import { pingPayload } from './payload.ts';
import { loadDelivery, loadWebhook, withoutTarget } from './queries.ts';
import { newMessage, newSigningSecret, signedRequest } from './request.ts';
import { openTarget, sealAddress, sealSecret } from './secrets.ts';

/** Each webhook adds work to every write that it subscribes to. */
const MAX_PER_OWNER = 20;

type Choices = Pick<StoredWebhook, 'name' | 'format' | 'events' | 'project'>;
type WithSecret = Webhook & { secret: string };

function choicesIn({ actor }: Context, input: WebhookInput): Choices {
  const { name, format = 'json', events, project = null } = input;
  if (project !== null && !knowsProject(actor, project)) {
    throw invalidField('project', `There is no project ${project}.`);
  }
  return { name, format, events: [...new Set(events)], project };
}

export async function createWebhook(ctx: Context, input: WebhookInput): Promise<WithSecret> {
  authorize(ctx.actor, 'webhook.use');
  const id = await nextId(ctx, 'webhook');
  await awaitProjections(ctx);
  const secret = newSigningSecret();
  const stored: StoredWebhook = {
    ...choicesIn(ctx, input),
    id,
    owner: signedIn(ctx.actor),
    paused: input.paused ?? false,
    sealed: {
      ...(await sealAddress(ctx.app, id, input)),
      ...(await sealSecret(ctx.app, id, secret)),
    },
    created: now(),
  };
  const webhook = withoutTarget(stored);
  await transactWithSecret(ctx, 'a webhook', async (tx) => {
    if ((await tx.db.webhooks.count({ owner: webhook.owner })) >= MAX_PER_OWNER) {
      throw new Conflict(`An account has at most ${MAX_PER_OWNER} webhooks. Delete one first.`);
    }
    await tx.db.webhooks.insert(stored);
    await tx.record({ type: 'webhook.added', data: { webhook } });
  });
  return { ...webhook, secret };
}

async function save(tx: Transaction, stored: StoredWebhook): Promise<Webhook> {
  const webhook = withoutTarget(stored);
  await tx.db.webhooks.replace({ id: stored.id }, stored);
  await tx.record({ type: 'webhook.updated', data: { webhook } });
  return webhook;
}

export async function editWebhook(ctx: Context, id: number, input: WebhookInput): Promise<Webhook> {
  await awaitProjections(ctx);
  return transact(ctx, async (tx) => {
    const current = await loadWebhook(tx, id);
    return save(tx, {
      ...current,
      ...choicesIn(tx, input),
      paused: input.paused ?? current.paused,
      sealed: { ...current.sealed, ...(await sealAddress(tx.app, id, input, current.sealed)) },
    });
  });
}

export async function setPaused(ctx: Context, id: number, paused: boolean): Promise<Webhook> {
  await awaitProjections(ctx);
  return transact(ctx, async (tx) =>
    save(tx, { ...(await loadWebhook(tx, id, 'webhook.oversee')), paused }),
  );
}

export async function replaceSecret(ctx: Context, id: number): Promise<WithSecret> {
  const webhook = withoutTarget(await loadWebhook(ctx, id));
  const secret = newSigningSecret();
  await transactWithSecret(ctx, 'a signing key', async (tx) => {
    const sealed = {
      ...(await loadWebhook(tx, id)).sealed,
      ...(await sealSecret(tx.app, id, secret)),
    };
    await tx.db.webhooks.update({ id }, { $set: { sealed } });
    await tx.record({ type: 'webhook.rekeyed', data: { webhook } });
  });
  return { ...webhook, secret };
}

export function deleteWebhook(ctx: Context, id: number): Promise<void> {
  return transact(ctx, async (tx) => {
    const webhook = withoutTarget(await loadWebhook(tx, id, 'webhook.oversee'));
    await tx.db.webhooks.delete({ id });
    await tx.db.deliveries.delete({ webhook: id });
    await tx.record({ type: 'webhook.removed', data: { webhook } });
  });
}

export function redeliver(ctx: Context, id: number): Promise<Delivery> {
  return transact(ctx, async (tx) => {
    const delivery = await loadDelivery(tx, id);
    const webhook = await loadWebhook(tx, delivery.webhook);
    if (webhook.paused) throw new Conflict('The webhook is paused. Resume it first.');
    // Writing the original makes a concurrent erasure conflict with this, so it cannot miss the
    // copy.
    await tx.db.deliveries.delete({ id });
    await tx.db.deliveries.insert(delivery);
    return addDelivery(tx, webhook, delivery);
  });
}

export async function tryWebhook(ctx: Context, trial: WebhookTrial): Promise<Exchange> {
  authorize(ctx.actor, 'webhook.use');
  const { id, url, headers = [], format = 'json' } = trial;
  const secret = id
    ? openTarget(ctx.app, await loadWebhook(ctx, id), 'call').secret
    : newSigningSecret();
  return callInTurn(
    ctx,
    signedRequest({ url, headers, secret }, newMessage(pingPayload(ctx, format))),
    { isTrusted: can(ctx.actor, 'call.trust') },
  );
}
