import type { StoredEvent } from '../../../../models/contracts/events.ts';
import type { WebhookFormat } from '../../../../models/contracts/feeds/webhooks.ts';
import { loadSpec } from '../../../../models/db/job-spec.ts';
import { presentJob } from '../../../../models/rules/jobs/jobs.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import type { Broadcast, Broadcasts } from '../../../core/live.ts';
import { findingBroadcasts } from '../../automation/index.ts';
import { commentBroadcasts } from '../../comments/index.ts';
import { userBroadcasts } from '../../people/index.ts';
import { depotBroadcasts } from '../../repositories/index.ts';
import { reviewBroadcasts } from '../../reviews/index.ts';
import { activityBroadcasts } from '../activity/index.ts';
import { type Sent, slackMessage } from './slack.ts';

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

async function present(owner: Context, event: StoredEvent): Promise<Sent | null> {
  // The room of jobs only says that something has changed.
  if (event.type === 'job.added' || event.type === 'job.updated') {
    return { type: event.type, data: { job: presentJob(await loadSpec(owner), event.data.job) } };
  }
  const broadcast: Broadcast<StoredEvent> | undefined = BROADCASTS[event.type];
  return broadcast?.present(owner, event, 'webhook') ?? null;
}

/** Null if the event is not for this owner. */
export async function payloadFor(
  owner: Context,
  format: WebhookFormat,
  event: StoredEvent,
): Promise<object | null> {
  const shown = await present(owner, event);
  if (!shown) return null;
  const { actor, at } = event;
  if (format === 'slack') {
    const isAgent = actor !== null && owner.actor.directory.serviceAccounts.has(actor);
    return slackMessage(publicUrl(owner.app.settings), isAgent ? `${actor} (agent)` : actor, shown);
  }
  return { type: shown.type, timestamp: at, actor, cause: causeOf(event), data: shown.data };
}

export function pingPayload({ actor }: Context, format: WebhookFormat): object {
  if (format === 'slack') return { text: 'Waggle can post here.' };
  return { type: 'ping', timestamp: new Date(), actor: actor.id, data: {} };
}
