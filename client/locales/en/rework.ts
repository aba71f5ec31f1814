export const rework = {};
