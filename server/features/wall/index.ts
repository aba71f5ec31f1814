export const wallRoutes = [];
export const wallRooms = {};
export const wallBroadcasts = {};
export const wallReactions = [];
export const wallTasks = {};
export const wallUpkeep = [];
