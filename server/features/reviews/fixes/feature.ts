import type { Feature } from '../../feature.ts';
import { fixNamedJobs, fixReactions } from './reactions.ts';
import { fixRoutes } from './routes.ts';

export const fixes = {
  owns: ['fixes'],
  routes: fixRoutes,
  reactions: [fixReactions],
  tasks: { 'jobs.fix': fixNamedJobs },
  erase: ({ db }, { review }) => db.fixes.delete({ change: review }),
} satisfies Feature;
