import { MINUTE } from '../../../../models/rules/durations.ts';
import type { Feature } from '../../feature.ts';
import { eraseEdits, freeLapsedSeats, sweepEdits } from './cleanup.ts';
import { editBroadcasts, editRooms } from './live.ts';
import { editReactions } from './reactions.ts';
import { editRoutes } from './routes.ts';
import { recordEditSaved } from './save.ts';
import { recordThreadsResolved } from './threads.ts';

export const edits = {
  owns: ['edits', 'documentUpdates', 'fileReads', 'replacements'],
  routes: editRoutes,
  rooms: editRooms,
  broadcasts: editBroadcasts,
  reactions: [editReactions],
  outcomes: { editSaved: recordEditSaved, threadsResolved: recordThreadsResolved },
  periodicJobs: [
    { everySeconds: 10, run: freeLapsedSeats },
    { everySeconds: 10 * MINUTE, run: sweepEdits },
  ],
  erase: eraseEdits,
} satisfies Feature;
