export const reworkRoutes = [];
export const reworkRooms = {};
export const reworkBroadcasts = {};
export const reworkReactions = [];
export const reworkTasks = {};
export const reworkUpkeep = [];
