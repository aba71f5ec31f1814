import { route } from '../../../http/route.ts';
import type { Feature } from '../../feature.ts';
import { committedChange, committedReview } from '../rework/index.ts';
import { overlapBroadcasts, overlapRooms } from './live.ts';
import { findOverlaps } from './overlaps.ts';
import { findReleases } from './releases.ts';

export const relations = {
  routes: [
    route('GET /changes/:id/releases', async (ctx, { params }) =>
      findReleases(ctx, await committedChange(ctx, params.id)),
    ),
    route('GET /reviews/:id/releases', async (ctx, { params }) =>
      findReleases(ctx, await committedReview(ctx, params.id)),
    ),
    route('GET /reviews/:id/overlaps', (ctx, { params }) => findOverlaps(ctx, params.id)),
  ],
  rooms: overlapRooms,
  broadcasts: overlapBroadcasts,
} satisfies Feature;
