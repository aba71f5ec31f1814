import type { Feature } from '../../feature.ts';
import { checkMergeProjects, mergeProjectReactions } from './merge-projects.ts';
import { recheckReactions, recheckReviews } from './recheck.ts';
import { managementRoutes } from './routes.ts';

export const management = {
  routes: managementRoutes,
  reactions: [mergeProjectReactions, recheckReactions],
  tasks: { 'turns.check': recheckReviews, 'projects.check': checkMergeProjects },
} satisfies Feature;
