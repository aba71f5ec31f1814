import type { Feature } from '../../feature.ts';
import { settingsRoutes } from './routes.ts';

export const settings = {
  routes: settingsRoutes,
} satisfies Feature;
