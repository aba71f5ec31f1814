import { indexText } from './reactions.ts';

export { searchRoutes } from './routes.ts';

export const searchReactions = [indexText];
export const searchRooms = {};
export const searchBroadcasts = {};
export const searchTasks = {};
export const searchUpkeep = [];
