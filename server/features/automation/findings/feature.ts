import type { Feature } from '../../feature.ts';
import { recordFindingsApplied } from './apply.ts';
import { findingBroadcasts, findingRooms } from './live.ts';
import { findingRoutes } from './routes.ts';

export const findings = {
  routes: findingRoutes,
  rooms: findingRooms,
  broadcasts: findingBroadcasts,
  outcomes: { findingsApplied: recordFindingsApplied },
} satisfies Feature;
