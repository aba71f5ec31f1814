export { guardFor } from './guard.ts';
export { checkTypedPointers, largeFilesHiddenFrom } from './large-files.ts';
export { hiddenObjects } from './objects.ts';
