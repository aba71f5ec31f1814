export const wallSchemas = {};
