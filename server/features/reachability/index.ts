export { guardFor } from './guard.ts';
export { largeFilesHiddenFrom } from './large-files.ts';
export { hiddenObjects } from './objects.ts';
