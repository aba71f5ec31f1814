import type { Feature } from '../../feature.ts';
import { mirrorReactions } from './commands.ts';
import { fetchMirror, planFetches } from './fetch.ts';
import { mirrorBroadcasts, mirrorRooms } from './live.ts';
import { recordRewrites } from './record.ts';
import { mirrorRoutes } from './routes.ts';

export const mirrors = {
  routes: mirrorRoutes,
  rooms: mirrorRooms,
  broadcasts: mirrorBroadcasts,
  reactions: [mirrorReactions],
  outcomes: { upstreamRewritten: recordRewrites },
  tasks: { 'mirror.fetch': fetchMirror },
  periodicJobs: [{ everySeconds: 2, run: planFetches }],
} satisfies Feature;
