export const draftReducers = {};
