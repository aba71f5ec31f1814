import { z } from 'zod';
import { WEBHOOK_EVENTS } from '../constants.ts';
import { CallUrl, Exchange, Header, HeadersInput } from '../outbound.ts';
import {
  blankable,
  type CallTable,
  event,
  Flag,
  Id,
  IdParams,
  Label,
  listOf,
  Nothing,
  Time,
} from '../primitives.ts';

export const WebhookEventType = z.enum(WEBHOOK_EVENTS);
export type WebhookEventType = z.infer<typeof WebhookEventType>;

export const WebhookFormat = z.enum(['json', 'slack']);
export type WebhookFormat = z.infer<typeof WebhookFormat>;

/** A webhook without its secrets, as lists and events have it. */
export const Webhook = z.object({
  id: z.int(),
  name: z.string(),
  owner: z.string(),
  events: z.array(WebhookEventType),
  /** Only what happens in this project is sent. */
  project: z.string().nullable(),
  format: WebhookFormat,
  paused: z.boolean(),
  created: Time,
});
export type Webhook = z.infer<typeof Webhook>;

/** What only its owner gets. */
export const WebhookDetails = Webhook.extend({ url: z.string(), headers: z.array(Header) });
export type WebhookDetails = z.infer<typeof WebhookDetails>;

/** One event on its way to one webhook. */
export const Delivery = z.object({
  id: z.int(),
  webhook: z.int(),
  event: WebhookEventType,
  status: z.enum(['pending', 'delivered', 'failed']),
  attempts: z.int(),
  /** Why the last attempt failed. */
  problem: z.string().nullable(),
  created: Time,
});
export type Delivery = z.infer<typeof Delivery>;

const deliveryUpdated = event('delivery.updated', { delivery: Delivery, owner: z.string() });
const deliveriesRemoved = event('deliveries.removed', { webhook: z.int(), ids: z.array(z.int()) });

export const webhookLiveEvents = [
  event('webhook.added', { webhook: Webhook }),
  event('webhook.updated', { webhook: Webhook }),
  event('webhook.removed', { webhook: Webhook }),
  deliveryUpdated,
  deliveriesRemoved,
] as const;
export const webhookEvents = [
  ...webhookLiveEvents,
  event('webhook.rekeyed', { webhook: Webhook }),
] as const;

declare module '../rooms.ts' {
  interface Snapshots {
    /** `latest` holds the newest delivery of each of the viewer's own. */
    webhooks: { webhooks: Webhook[]; latest: Delivery[] };
    /** Newest first. */
    deliveries: { deliveries: Delivery[] };
  }
}

const Target = z.object({
  url: CallUrl,
  headers: HeadersInput.optional().refine(
    (headers) => !headers?.some(({ name }) => /^webhook-(id|timestamp|signature)$/i.test(name)),
    'Waggle sets the webhook-id, -timestamp and -signature headers itself.',
  ),
  format: blankable(WebhookFormat),
});

export const WebhookInput = Target.extend({
  name: Label,
  events: listOf(WebhookEventType).refine(
    (events) => events.length > 0,
    'Choose at least one event.',
  ),
  project: blankable(z.string()),
  paused: blankable(Flag),
});
export type WebhookInput = z.infer<typeof WebhookInput>;

/** With the `id` of a saved webhook, the call is signed with that one's secret. */
export const WebhookTrial = Target.extend({ id: blankable(Id) });
export type WebhookTrial = z.infer<typeof WebhookTrial>;

const Webhooks = z.object({ webhooks: z.array(Webhook) });
const WithSecret = z.object({ webhooks: z.array(Webhook.extend({ secret: z.string() })) });
const Deliveries = z.object({ deliveries: z.array(Delivery) });

export const webhookCalls = {
  'GET /webhooks': {
    summary: "List your webhooks. Administrators get everyone's",
    reply: Webhooks,
  },
  'POST /webhooks': {
    summary: 'Create a webhook, whose secret is shown only this once',
    grantsAccess: true,
    body: WebhookInput,
    reply: WithSecret,
  },
  'POST /webhooks/try': {
    summary: 'Send a ping, and get the request and the reply',
    body: WebhookTrial,
    reply: z.object({ exchange: Exchange }),
  },
  'GET /webhooks/:id': {
    summary: 'Get a webhook of yours, with its address and headers',
    params: IdParams,
    reply: z.object({ webhooks: z.array(WebhookDetails) }),
  },
  'PUT /webhooks/:id': {
    summary: 'Change a webhook of yours',
    grantsAccess: true,
    params: IdParams,
    body: WebhookInput,
    reply: Webhooks,
  },
  'PATCH /webhooks/:id': {
    summary: 'Pause or resume a webhook',
    params: IdParams,
    body: z.object({ paused: Flag }),
    reply: Webhooks,
  },
  'DELETE /webhooks/:id': {
    summary: 'Delete a webhook and its log',
    params: IdParams,
    reply: Nothing,
  },
  'POST /webhooks/:id/secret': {
    summary: "Replace a webhook's secret with one that is shown only this once",
    params: IdParams,
    reply: WithSecret,
  },
  'GET /webhooks/:id/deliveries': {
    summary: "List a webhook's deliveries, newest first",
    params: IdParams,
    reply: Deliveries,
  },
  'GET /deliveries/:id': {
    summary: 'Get a delivery, with the request and reply of its last attempt',
    params: IdParams,
    reply: Deliveries.extend({ exchange: Exchange.nullable() }),
  },
  'POST /deliveries/:id/redeliver': {
    summary: 'Send the same message again, as a new delivery',
    params: IdParams,
    reply: Deliveries,
  },
} satisfies CallTable;
