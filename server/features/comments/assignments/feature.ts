import type { Feature } from '../../feature.ts';
import { assignmentRoutes } from './routes.ts';

export const assignments = { routes: assignmentRoutes } satisfies Feature;
