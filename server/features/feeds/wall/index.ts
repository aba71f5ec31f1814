import { catchUp } from './catch-up.ts';
import { addWallItems } from './items.ts';
import { updatePairings } from './pairings.ts';
import { updateWallReviews } from './reviews.ts';

const HOUR_MS = 60 * 60 * 1000;

export { admitDisplay, type Display, identifyDisplay } from './displays.ts';
export { wallBroadcasts, wallRooms } from './live.ts';
export { wallRoutes } from './routes.ts';

export const wallReactions = [addWallItems, updateWallReviews, updatePairings];
export const wallUpkeep = [{ everyMs: HOUR_MS, run: catchUp }];
