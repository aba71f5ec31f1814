import type { Feature } from '../../feature.ts';
import { shortLinkRoutes } from './routes.ts';

export const shortLinks = {
  owns: ['shortLinks'],
  routes: shortLinkRoutes,
} satisfies Feature;
