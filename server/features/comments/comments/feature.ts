import type { Feature } from '../../feature.ts';
import { eraseComments } from './erase.ts';
import { commentBroadcasts, topicRooms } from './live.ts';
import { commentReactions } from './reactions.ts';
import { commentRoutes } from './routes.ts';

export const comments = {
  owns: ['comments'],
  routes: commentRoutes,
  rooms: topicRooms,
  broadcasts: commentBroadcasts,
  reactions: [commentReactions],
  erase: eraseComments,
} satisfies Feature;
