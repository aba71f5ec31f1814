import type { StoredEvent } from '../../../../models/contracts/events.ts';
import type { Broadcast, Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadDepot } from '../depots/index.ts';
import { listLocks } from './locks.ts';

export const lockRooms: RoomDefinitions<'locks'> = {
  locks: {
    name: /^locks:(.+)$/,
    isShared: true,
    showsOnlyRights: true,
    showsNoWork: true,
    admit: loadDepot,
    snapshot: async (ctx, depot) => ({ locks: await listLocks(ctx, depot) }),
  },
};

const toReaders: Broadcast<StoredEvent<'lock.added' | 'lock.removed'>> = {
  rooms: ({ lock }) => [`locks:${lock.depot}`],
  present: (_viewer, { type, data }) => ({ type, data }),
};

export const lockBroadcasts: Broadcasts = { 'lock.added': toReaders, 'lock.removed': toReaders };
