import { archiveBroadcasts, archiveRooms, buildArchive, sweepArchives } from '../archives/index.ts';
import { browserBroadcasts, browserRooms } from './live.ts';

export { archiveChanged, archiveFolder } from './archive.ts';
export { browse } from './browse.ts';
export { describeHead, withRevisions } from './facts.ts';
export { annotate } from './history.ts';
export { locate, presentPlace } from './locate.ts';
export { fileLines, fileText, rawFile } from './raw.ts';
export { diffOfRevisions } from './revision-diff.ts';
export { fileRoutes } from './routes.ts';

const SWEEP_EVERY_MS = 10 * 60 * 1000;

export const fileRooms = { ...browserRooms, ...archiveRooms };
export const fileBroadcasts = { ...browserBroadcasts, ...archiveBroadcasts };
export const fileTasks = { 'archive.build': buildArchive };
export const fileUpkeep = [{ everyMs: SWEEP_EVERY_MS, run: sweepArchives }];
export { contentRoutes } from './content-routes.ts';
