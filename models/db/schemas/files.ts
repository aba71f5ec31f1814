export const fileSchemas = {};
