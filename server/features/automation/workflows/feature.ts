import type { Feature } from '../../feature.ts';
import { workflowRoutes } from './routes.ts';

export const workflows = {
  owns: ['workflows', 'testDefinitions'],
  routes: workflowRoutes,
} satisfies Feature;
