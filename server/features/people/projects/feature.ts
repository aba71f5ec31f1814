import type { Feature } from '../../feature.ts';
import { projectReactions } from './reactions.ts';
import { projectRoutes } from './routes.ts';

export const projects = {
  owns: ['projects'],
  routes: projectRoutes,
  reactions: [projectReactions],
} satisfies Feature;
