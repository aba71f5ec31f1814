export const editReducers = {};
