import type { Feature } from '../../feature.ts';
import { directoryRooms } from './live.ts';

export const directory = {
  rooms: directoryRooms,
} satisfies Feature;
