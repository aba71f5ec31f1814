import type { Feature } from '../../feature.ts';
import { viewerBroadcasts, viewerRooms } from './live.ts';

export const viewers = { rooms: viewerRooms, broadcasts: viewerBroadcasts } satisfies Feature;
