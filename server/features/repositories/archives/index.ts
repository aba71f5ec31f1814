export { buildArchive } from './build.ts';
export {
  archiveFile,
  awaitArchive,
  findArchive,
  requestArchive,
  sweepArchives,
} from './commands.ts';
export { archiveBroadcasts, archiveRooms } from './live.ts';
export { loadArchive, presentArchive } from './store.ts';
