import type { Feature } from '../../feature.ts';
import { readMarkReactions } from './reactions.ts';
import { readingRoutes } from './routes.ts';

export const reading = {
  owns: ['readMarks', 'preferences'],
  routes: readingRoutes,
  reactions: [readMarkReactions],
  erase: ({ db }, { review }) => db.readMarks.delete({ review }),
} satisfies Feature;
