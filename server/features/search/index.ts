export const searchRoutes = [];
export const searchRooms = {};
export const searchBroadcasts = {};
export const searchReactions = [];
export const searchTasks = {};
export const searchUpkeep = [];
