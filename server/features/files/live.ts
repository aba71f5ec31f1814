import type { Broadcasts, RoomDefinitions } from '../../core/live.ts';
import { loadDepot } from '../depots/index.ts';

export const browserRooms: RoomDefinitions<'files'> = {
  files: {
    name: /^files:(.+)$/,
    admit: loadDepot,
    async snapshot(ctx, depot): Promise<{ latest: number }> {
      const newestFirst = { sort: { id: -1 } } as const;
      const change = await ctx.db.changes.findOne({ depot, status: 'submitted' }, newestFirst);
      return { latest: change?.id ?? 0 };
    },
  },
};

export const browserBroadcasts: Broadcasts = {
  'changes.submitted': {
    rooms: ({ changes }) => changes.slice(-1).map(({ depot }) => `files:${depot}`),
    present: (_viewer, { data }) => ({
      type: 'files.changed',
      data: { latest: data.changes.at(-1)?.id ?? 0 },
    }),
  },
};
