import type { Feature } from '../../feature.ts';
import { invitationRoutes } from './routes.ts';

export const invitations = {
  owns: ['invitations'],
  routes: invitationRoutes,
} satisfies Feature;
