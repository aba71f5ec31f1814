import { authorize } from '../../../access/policy.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadReport } from './status.ts';

export const workerRooms: RoomDefinitions<'health'> = {
  health: {
    name: /^health$/,
    showsOnlyRights: true,
    showsNoWork: true,
    admit: ({ actor }) => authorize(actor, 'site.seeHealth'),
    snapshot: async (ctx) => ({ status: (await loadReport(ctx)).status }),
  },
};

export const workerBroadcasts: Broadcasts = {
  'queue.updated': {
    rooms: () => ['health'],
    present: (_viewer, { type, data }) => ({ type, data }),
  },
  'marks.changed': {
    rooms: () => ['administration'],
    present: (_viewer, { type, data }) => ({ type, data }),
  },
};
