import { MINUTE } from '../../../../models/rules/durations.ts';
import type { Feature } from '../../feature.ts';
import { buildArchive } from './build.ts';
import { sweepArchives } from './commands.ts';
import { archiveBroadcasts, archiveRooms } from './live.ts';

export const archives = {
  owns: ['archives'],
  rooms: archiveRooms,
  broadcasts: archiveBroadcasts,
  tasks: { 'archive.build': buildArchive },
  periodicJobs: [{ everySeconds: 10 * MINUTE, run: sweepArchives }],
} satisfies Feature;
