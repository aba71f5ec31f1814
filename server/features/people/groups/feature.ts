import type { Feature } from '../../feature.ts';
import { groupRoutes } from './routes.ts';

export const groups = {
  owns: ['groups'],
  routes: groupRoutes,
} satisfies Feature;
