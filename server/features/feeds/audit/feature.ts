import type { Feature } from '../../feature.ts';
import { auditBroadcasts } from './live.ts';
import { auditReactions } from './reaction.ts';
import { auditRoutes } from './routes.ts';

export const audit = {
  owns: ['audit'],
  routes: auditRoutes,
  broadcasts: auditBroadcasts,
  reactions: [auditReactions],
} satisfies Feature;
