export const reworkSchemas = {};
