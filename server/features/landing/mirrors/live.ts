import type { StoredEvent } from '../../../../models/contracts/events.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Broadcast, Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { listMirrors, presentMirror } from './queries.ts';

export const mirrorRooms: RoomDefinitions<'mirrors'> = {
  mirrors: {
    name: /^mirrors$/,
    isShared: true,
    showsOnlyRights: true,
    showsNoWork: true,
    admit: (ctx) => authorize(ctx.actor, 'site.view'),
    snapshot: async (ctx) => ({ mirrors: await listMirrors(ctx) }),
  },
};

const toReaders: Broadcast<StoredEvent<'mirror.added' | 'mirror.updated' | 'mirror.removed'>> = {
  rooms: () => ['mirrors'],
  present: (viewer, { type, data: { mirror } }) =>
    can(viewer.actor, 'depot.read', mirror)
      ? { type, data: { mirror: presentMirror(viewer, mirror) } }
      : null,
};

export const mirrorBroadcasts: Broadcasts = {
  'mirror.added': toReaders,
  'mirror.updated': toReaders,
  'mirror.removed': toReaders,
};
