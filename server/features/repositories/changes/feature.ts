import type { Feature } from '../../feature.ts';
import { recordShelved, recordSubmitted } from './outcomes.ts';
import { changeRoutes } from './routes.ts';
import { changeReactions, eraseChanges } from './store.ts';

export const changes = {
  owns: ['changes'],
  routes: changeRoutes,
  outcomes: { submitted: recordSubmitted, shelved: recordShelved },
  reactions: [changeReactions],
  erase: eraseChanges,
} satisfies Feature;
