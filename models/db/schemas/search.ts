export const searchSchemas = {};
