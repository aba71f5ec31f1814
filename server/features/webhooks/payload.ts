import type { StoredEvent } from '../../../models/contracts/events.ts';
import type { WebhookFormat } from '../../../models/contracts/webhooks.ts';
import { publicUrl } from '../../core/address.ts';
import type { Context } from '../../core/context.ts';
import type { Broadcast, Broadcasts } from '../../core/live.ts';
import { activityBroadcasts } from '../activity/index.ts';
import { commentBroadcasts } from '../comments/index.ts';
import { depotBroadcasts } from '../depots/index.ts';
import { findingBroadcasts } from '../findings/index.ts';
import { reviewBroadcasts } from '../reviews/index.ts';
import { userBroadcasts } from '../users/index.ts';
import { slackMessage } from './slack.ts';

/** A webhook gets an event just as a room would give it to the webhook's owner. */
const BROADCASTS: Broadcasts = {
  ...activityBroadcasts,
  ...reviewBroadcasts,
  ...commentBroadcasts,
  ...findingBroadcasts,
  ...depotBroadcasts,
  ...userBroadcasts,
};

function causeOf(event: StoredEvent): string | undefined {
  if (event.type === 'review.updated') return event.data.cause.kind;
  return event.type === 'comment.updated' ? event.data.cause : undefined;
}

/** Null if the event is not for this owner. */
export function payloadFor(
  owner: Context,
  format: WebhookFormat,
  event: StoredEvent,
): object | null {
  const broadcast: Broadcast<StoredEvent> | undefined = BROADCASTS[event.type];
  const shown = broadcast?.present(owner, event, 'webhook');
  if (!shown) return null;
  const { actor, at } = event;
  if (format === 'slack') return slackMessage(publicUrl(owner.app.settings), actor, shown);
  return { type: shown.type, timestamp: at, actor, cause: causeOf(event), data: shown.data };
}

export function pingPayload({ actor }: Context, format: WebhookFormat): object {
  if (format === 'slack') return { text: 'Waggle can post here.' };
  return { type: 'ping', timestamp: new Date(), actor: actor.id, data: {} };
}
