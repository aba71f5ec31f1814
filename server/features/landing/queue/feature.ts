import type { Feature } from '../../feature.ts';
import { advanceQueue, planAdvances } from './advance.ts';
import { recordCandidateBuilt, recordEntriesDropped } from './candidates.ts';
import { commitReview } from './enter.ts';
import { queueBroadcasts, queueRooms } from './live.ts';
import { eraseRequests, queueReactions } from './reactions.ts';
import { queueRoutes } from './routes.ts';

export const commitQueue = {
  owns: ['queueEntries'],
  routes: queueRoutes,
  rooms: queueRooms,
  broadcasts: queueBroadcasts,
  reactions: [queueReactions],
  outcomes: { candidateBuilt: recordCandidateBuilt, entriesDropped: recordEntriesDropped },
  tasks: { 'review.commit': commitReview, 'queue.advance': advanceQueue },
  periodicJobs: [{ everySeconds: 10, run: planAdvances }],
  erase: eraseRequests,
} satisfies Feature;
