import type { Feature } from '../../feature.ts';
import { depotBroadcasts, depotRooms } from './live.ts';
import { depotRoutes } from './routes.ts';
import { recoverDepots } from './writer.ts';

export const depots = {
  owns: ['depots', 'mirrors', 'intents', 'moveJournal'],
  routes: depotRoutes,
  rooms: depotRooms,
  broadcasts: depotBroadcasts,
  periodicJobs: [{ everySeconds: 2, run: recoverDepots }],
} satisfies Feature;
