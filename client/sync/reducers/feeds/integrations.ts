import type { FindingsView } from '../../../../models/contracts/automation/findings.ts';
import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { hasResults } from '../../../../models/rules/automation/findings.ts';
import { newestFirst, oldestFirst, upsert } from '../lists.ts';

function findingsAfter(room: Snapshots['findings'], event: LiveEvent): Snapshots['findings'] {
  if (event.type !== 'findings.updated') return room;
  const checks = upsert<FindingsView>(room.checks, event.data.check, (a, b) => a.run - b.run);
  return { checks: checks.filter(hasResults) };
}

function testRunsAfter(room: Snapshots['testruns'], event: LiveEvent): Snapshots['testruns'] {
  if (event.type !== 'testrun.updated') return room;
  return { testruns: upsert(room.testruns, event.data.run, oldestFirst) };
}

function webhooksAfter(room: Snapshots['webhooks'], event: LiveEvent): Snapshots['webhooks'] {
  switch (event.type) {
    case 'webhook.added':
    case 'webhook.updated':
      return { ...room, webhooks: upsert(room.webhooks, event.data.webhook, oldestFirst) };
    case 'webhook.removed': {
      const { id } = event.data.webhook;
      return {
        webhooks: room.webhooks.filter((webhook) => webhook.id !== id),
        latest: room.latest.filter(({ webhook }) => webhook !== id),
      };
    }
    case 'delivery.updated': {
      const { delivery } = event.data;
      // A delivery can be planned while its webhook is being deleted.
      if (!room.webhooks.some(({ id }) => id === delivery.webhook)) return room;
      const known = room.latest.find(({ webhook }) => webhook === delivery.webhook);
      if (known && known.id > delivery.id) return room;
      return { ...room, latest: upsert(room.latest, delivery, (a, b) => a.webhook - b.webhook) };
    }
    default:
      return room;
  }
}

function deliveriesAfter(room: Snapshots['deliveries'], event: LiveEvent): Snapshots['deliveries'] {
  if (event.type === 'delivery.updated') {
    return { deliveries: upsert(room.deliveries, event.data.delivery, newestFirst) };
  }
  if (event.type !== 'deliveries.removed') return room;
  return { deliveries: room.deliveries.filter(({ id }) => !event.data.ids.includes(id)) };
}

export const integrationReducers = {
  findings: findingsAfter,
  testruns: testRunsAfter,
  webhooks: webhooksAfter,
  deliveries: deliveriesAfter,
};
