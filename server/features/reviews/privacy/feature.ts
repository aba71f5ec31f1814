import type { Feature } from '../../feature.ts';
import { holdExistingWork } from './hold.ts';
import { privacyRoutes } from './routes.ts';
import { holdReactions } from './stacks.ts';

export const privacy = {
  routes: privacyRoutes,
  reactions: [holdReactions],
  tasks: { 'project.hold': holdExistingWork },
} satisfies Feature;
