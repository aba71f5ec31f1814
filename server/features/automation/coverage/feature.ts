import type { Feature } from '../../feature.ts';
import { coverageRoutes } from './routes.ts';

export const coverage = { routes: coverageRoutes } satisfies Feature;
