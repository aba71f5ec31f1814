import { createHash } from 'node:crypto';
import type { StoredEvent } from '../../../../models/contracts/events.ts';
import type { Broadcast, Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadDepot } from '../depots/index.ts';

export const browserRooms: RoomDefinitions<'files'> = {
  files: {
    name: /^files:(.+)$/,
    admit: loadDepot,
    async snapshot(ctx, key): Promise<{ mark: string }> {
      const { name, status } = await loadDepot(ctx, key);
      const depot = status === 'ready' ? ctx.app.depots.open(name) : null;
      const heads = depot ? [...(await depot.branches()), ...(await depot.tags())] : [];
      return {
        mark: createHash('sha256').update(heads.join()).digest('base64url'),
      };
    },
  },
};

const newMark: Broadcast<StoredEvent<'branches.moved' | 'pointers.changed'>> = {
  rooms: ({ depot }) => [`files:${depot}`],
  present: (_viewer, { at }) => ({ type: 'files.changed', data: { mark: at.toISOString() } }),
};

export const browserBroadcasts: Broadcasts = {
  'branches.moved': newMark,
  'pointers.changed': newMark,
};
