import type { Feature } from '../../feature.ts';
import { checkBranch, conflictReactions } from './merge-conflicts.ts';
import { recordPathsMoved } from './moved-paths.ts';
import { reworkRoutes } from './routes.ts';

export const rework = {
  routes: reworkRoutes,
  reactions: [conflictReactions],
  outcomes: { pathsMoved: recordPathsMoved },
  tasks: { 'branch.check': checkBranch },
} satisfies Feature;
