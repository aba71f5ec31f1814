export const fileRoutes = [];
export const fileRooms = {};
export const fileBroadcasts = {};
export const fileTasks = {};
export const fileUpkeep = [];
