import { createHash } from 'node:crypto';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadDepot } from '../depots/index.ts';

export const browserRooms: RoomDefinitions<'files'> = {
  files: {
    name: /^files:(.+)$/,
    admit: loadDepot,
    async snapshot(ctx, key): Promise<{ mark: string }> {
      const { name, status } = await loadDepot(ctx, key);
      const heads = status === 'ready' ? await ctx.app.depots.open(name).branches() : [];
      return {
        mark: createHash('sha256')
          .update([...heads].join())
          .digest('base64url'),
      };
    },
  },
};

export const browserBroadcasts: Broadcasts = {
  'branches.moved': {
    rooms: ({ depot }) => [`files:${depot}`],
    present: (_viewer, { at }) => ({ type: 'files.changed', data: { mark: at.toISOString() } }),
  },
};
