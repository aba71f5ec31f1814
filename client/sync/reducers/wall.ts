export const wallReducers = {};
