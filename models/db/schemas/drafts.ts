export const draftSchemas = {};
