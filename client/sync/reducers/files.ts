export const fileReducers = {};
