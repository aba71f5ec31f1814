import type { StoredEvent } from '../../../models/contracts/events.ts';
import { PAGE_SIZE } from '../../../models/rules/rooms.ts';
import { can } from '../../access/policy.ts';
import type { Broadcast, Broadcasts, RoomDefinitions } from '../../core/live.ts';
import { checkStream, listActivity } from './queries.ts';

export const activityRooms: RoomDefinitions<'stream'> = {
  stream: {
    name: /^stream:(.+)$/,
    admit: checkStream,
    snapshot: async (ctx, stream) => ({
      activity: (await listActivity(ctx, { stream, max: PAGE_SIZE })).activity,
    }),
  },
};

const toStreams: Broadcast<StoredEvent<'activity.added' | 'activity.updated'>> = {
  rooms: ({ activity }) => ['global', ...activity.streams].map((stream) => `stream:${stream}`),
  present: (viewer, { type, data }) =>
    can(viewer.actor, 'depot.read', data.activity) ? { type, data } : null,
};

export const activityBroadcasts: Broadcasts = {
  'activity.added': toStreams,
  'activity.updated': toStreams,
};
