import type { Feature } from '../../feature.ts';
import { recordShelved, recordSubmitted } from './outcomes.ts';
import { changeRoutes } from './routes.ts';

export const changes = {
  owns: ['changes'],
  routes: changeRoutes,
  outcomes: { submitted: recordSubmitted, shelved: recordShelved },
} satisfies Feature;
