export const draftRoutes = [];
export const draftRooms = {};
export const draftBroadcasts = {};
