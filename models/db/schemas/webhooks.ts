import type { Delivery, Webhook } from '../../contracts/feeds/webhooks.ts';
import type { Affected } from '../../contracts/people/projects.ts';
import { collection, Mixed, part, UNIQUE } from './collection.ts';

export interface StoredWebhook extends Webhook {
  /** Encrypted. */
  sealed: { url: string; headers: string; secret: string };
}

/** What a message tells of. That decides who may have it, and what erases it. */
export interface Origin {
  depot: string | null;
  projects: Affected[];
  review: number | null;
  topic: string | null;
  comment: number | null;
}

export interface StoredDelivery extends Delivery {
  /** The same in each attempt and redelivery, so that a receiver can tell a repeat. */
  messageId: string;
  body: string;
  origin: Origin;
  /** Of the last attempt, without the request's body and secrets, and encrypted. */
  exchange: string | null;
}

export const webhookSchemas = {
  webhooks: collection<StoredWebhook>(
    {
      id: Number,
      name: String,
      owner: String,
      events: [String],
      project: String,
      format: String,
      paused: Boolean,
      created: Number,
      sealed: part({ url: String, headers: String, secret: String }),
    },
    [{ id: 1 }, UNIQUE],
    [{ events: 1 }],
    [{ owner: 1 }],
  ),

  deliveries: collection<StoredDelivery>(
    {
      id: Number,
      webhook: Number,
      event: String,
      status: String,
      attempts: Number,
      problem: String,
      created: Number,
      messageId: String,
      body: String,
      origin: Mixed,
      exchange: String,
    },
    [{ id: 1 }, UNIQUE],
    [{ webhook: 1, id: 1 }],
    [{ webhook: 1, status: 1, id: 1 }],
    [{ 'origin.comment': 1 }],
    [{ 'origin.review': 1 }],
    [{ 'origin.topic': 1 }],
  ),
};
