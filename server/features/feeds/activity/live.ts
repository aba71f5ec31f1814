import type { StoredEvent } from '../../../../models/contracts/events.ts';
import { PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { can } from '../../../access/policy.ts';
import type { Broadcast, Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { checkStream, listActivity, presentActivity } from './queries.ts';

export const activityRooms: RoomDefinitions<'stream'> = {
  stream: {
    name: /^stream:(.+)$/,
    isShared: true,
    isProjected: true,
    reviewOf: (stream) => Number(/^review-(\d+)$/.exec(stream)?.[1]) || null,
    admit: checkStream,
    // Its later pages may name a project that is gone.
    isOutdatedBy: (_ctx, _stream, change) => change.removedProjects.length > 0,
    snapshot: async (ctx, stream) => ({
      activity: (await listActivity(ctx, { stream, max: PAGE_SIZE })).activity,
    }),
  },
};

const toStreams: Broadcast<StoredEvent<'activity.added' | 'activity.updated'>> = {
  rooms: ({ activity }) => ['global', ...activity.streams].map((stream) => `stream:${stream}`),
  present: (viewer, { type, data }) =>
    can(viewer.actor, 'activity.view', data.activity)
      ? { type, data: { ...data, activity: presentActivity(viewer.actor, data.activity) } }
      : null,
};

export const activityBroadcasts: Broadcasts = {
  'activity.added': toStreams,
  'activity.updated': toStreams,
};
