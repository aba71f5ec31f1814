import type { Feature } from '../../feature.ts';
import { siteRoutes } from './routes.ts';

export const site = {
  routes: siteRoutes,
} satisfies Feature;
