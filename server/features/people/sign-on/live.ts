import type { StoredEvent } from '../../../../models/contracts/events.ts';
import { authorize } from '../../../access/policy.ts';
import type { Broadcast, Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { listNewcomers } from './newcomers.ts';

export const newcomerRooms: RoomDefinitions<'newcomers'> = {
  newcomers: {
    name: /^newcomers$/,
    showsOnlyRights: true,
    admit: (ctx) => authorize(ctx.actor, 'site.manage'),
    snapshot: async (ctx) => ({ newcomers: await listNewcomers(ctx) }),
  },
};

const toAdministrators: Broadcast<StoredEvent<'newcomer.added' | 'newcomer.removed'>> = {
  rooms: () => ['newcomers'],
  present: (_viewer, { type, data }) => ({ type, data }),
};

export const newcomerBroadcasts: Broadcasts = {
  'newcomer.added': toAdministrators,
  'newcomer.removed': toAdministrators,
};
