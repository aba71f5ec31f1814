export { archiveFile, awaitArchive, findArchive, requestArchive } from './commands.ts';
export { loadArchive, presentArchive } from './store.ts';
