import type { Feature } from '../../feature.ts';
import { viewerBroadcasts, viewerRooms } from './live.ts';

export const viewers = {
  owns: ['shownVersions'],
  rooms: viewerRooms,
  broadcasts: viewerBroadcasts,
  erase: ({ db }, { review }) => db.shownVersions.delete({ review }),
} satisfies Feature;
