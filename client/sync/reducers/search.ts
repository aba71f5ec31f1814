export const searchReducers = {};
