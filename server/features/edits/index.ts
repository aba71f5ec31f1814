export const editRoutes = [];
export const editRooms = {};
export const editBroadcasts = {};
