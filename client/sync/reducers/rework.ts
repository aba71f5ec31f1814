export const reworkReducers = {};
