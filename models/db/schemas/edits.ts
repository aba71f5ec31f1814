export const editSchemas = {};
