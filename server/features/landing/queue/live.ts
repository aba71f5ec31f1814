import { can } from '../../../access/policy.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadDepot } from '../../repositories/index.ts';
import { listEntries, presentEntry } from './queries.ts';

export const queueRooms: RoomDefinitions<'queue'> = {
  queue: {
    name: /^queue:(.+)$/,
    isShared: true,
    admit: loadDepot,
    snapshot: async (ctx, depot) => ({ entries: await listEntries(ctx, depot) }),
  },
};

export const queueBroadcasts: Broadcasts = {
  'queueEntry.updated': {
    rooms: ({ entry }) => [`queue:${entry.depot}`],
    present: (viewer, { type, data: { entry, review } }) =>
      can(viewer.actor, 'review.view', review)
        ? { type, data: { entry: presentEntry(viewer, entry, review) } }
        : null,
  },
  'queueEntry.removed': {
    rooms: ({ entry }) => [`queue:${entry.depot}`],
    present: (viewer, { type, data: { entry, review } }) =>
      can(viewer.actor, 'review.view', review) ? { type, data: { id: entry.id } } : null,
  },
};
