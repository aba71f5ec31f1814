import type { StoredEvent } from '../../../../models/contracts/events.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Broadcast, Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { listDepots, presentDepot } from './queries.ts';

export const depotRooms: RoomDefinitions<'depots'> = {
  depots: {
    name: /^depots$/,
    isShared: true,
    showsOnlyRights: true,
    showsNoWork: true,
    admit: (ctx) => authorize(ctx.actor, 'site.view'),
    snapshot: async (ctx) => ({ depots: await listDepots(ctx) }),
  },
};

const toReaders: Broadcast<StoredEvent<'depot.added' | 'depot.updated' | 'depot.removed'>> = {
  rooms: () => ['depots'],
  present: (viewer, { type, data: { depot } }) =>
    can(viewer.actor, 'depot.read', { depot: depot.name })
      ? { type, data: { depot: presentDepot(viewer, depot) } }
      : null,
};

export const depotBroadcasts: Broadcasts = {
  'depot.added': toReaders,
  'depot.updated': toReaders,
  'depot.removed': toReaders,
};
