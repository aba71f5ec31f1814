import type { Feature } from '../../feature.ts';
import { projectRoutes } from './routes.ts';

export const projects = {
  owns: ['projects'],
  routes: projectRoutes,
} satisfies Feature;
