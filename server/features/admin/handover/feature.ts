import type { Feature } from '../../feature.ts';
import { handoverRoutes } from './routes.ts';

export const handover = { routes: handoverRoutes } satisfies Feature;
