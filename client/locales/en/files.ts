export const files = { files: { title: 'Files' } };
