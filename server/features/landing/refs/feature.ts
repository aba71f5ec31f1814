import type { Feature } from '../../feature.ts';
import { refRoutes } from './routes.ts';

export const refs = { routes: refRoutes } satisfies Feature;
