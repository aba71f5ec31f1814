import { MINUTE } from '../../../../models/rules/durations.ts';
import type { Feature } from '../../feature.ts';
import { planLdapRecheck, recheckLdap } from './ldap-recheck.ts';
import { newcomerBroadcasts, newcomerRooms } from './live.ts';
import { signOnRoutes } from './routes.ts';

export const signOn = {
  owns: ['newcomers', 'secondFactors'],
  routes: signOnRoutes,
  rooms: newcomerRooms,
  broadcasts: newcomerBroadcasts,
  tasks: { 'ldap.recheck': recheckLdap },
  periodicJobs: [{ everySeconds: 10 * MINUTE, run: planLdapRecheck }],
} satisfies Feature;
