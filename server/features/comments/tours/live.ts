import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadReview } from '../../reviews/index.ts';
import { tourOf } from './queries.ts';

export const tourRooms: RoomDefinitions<'tour'> = {
  tour: {
    name: /^tour:(\d{1,15})$/,
    isShared: true,
    showsOnlyRights: true,
    reviewOf: Number,
    admit: (ctx, id) => loadReview(ctx, Number(id)),
    async snapshot(ctx, id): Promise<{ revision: number; count: number }> {
      const { revision, steps } = await tourOf(ctx, Number(id));
      return { revision, count: steps.length };
    },
  },
};

export const tourBroadcasts: Broadcasts = {
  'tour.updated': {
    rooms: ({ review }) => [`tour:${review}`],
    present: (_viewer, { type, data }) => ({ type, data }),
  },
};
