import { catchUp } from './catch-up.ts';
import { tellWalls } from './items.ts';
import { keepPairings } from './pairings.ts';
import { keepReviews } from './reviews.ts';

const HOUR_MS = 60 * 60 * 1000;

export { admitDisplay, type Display, identifyDisplay } from './displays.ts';
export { wallBroadcasts, wallRooms } from './live.ts';
export { wallRoutes } from './routes.ts';

export const wallReactions = [tellWalls, keepReviews, keepPairings];
export const wallUpkeep = [{ everyMs: HOUR_MS, run: catchUp }];
