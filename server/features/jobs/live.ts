import { randomUUID } from 'node:crypto';
import type { LiveEvent, StoredEvent } from '../../../models/contracts/events.ts';
import { loadSpec } from '../../../models/db/job-spec.ts';
import { authorize, can } from '../../access/policy.ts';
import type { Broadcast, Broadcasts, RoomDefinitions } from '../../core/live.ts';

export const jobRooms: RoomDefinitions<'jobs'> = {
  jobs: {
    name: /^jobs$/,
    showsOnlyRights: true,
    showsNoWork: true,
    admit: ({ actor }) => authorize(actor, 'site.view'),
    // A new snapshot may follow missed events, so it gets a new mark, which makes lists reload.
    snapshot: async (ctx) => ({ spec: await loadSpec(ctx), mark: randomUUID() }),
  },
};

function rooms(): string[] {
  return ['jobs'];
}

/** Only the server can tell which jobs a query finds, so readers are told to ask again. */
function changed(): LiveEvent {
  return { type: 'jobs.changed', data: { mark: randomUUID() } };
}

const toEveryone: Broadcast<StoredEvent<'job.added' | 'job.updated'>> = { rooms, present: changed };

export const jobBroadcasts: Broadcasts = {
  'job.added': toEveryone,
  'job.updated': toEveryone,
  'jobspec.updated': { rooms, present: (_viewer, { type, data }) => ({ type, data }) },
  'fixes.changed': {
    rooms,
    present: ({ actor }, { data }) => (can(actor, 'review.view', data) ? changed() : null),
  },
};
