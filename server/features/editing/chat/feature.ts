import type { Feature } from '../../feature.ts';
import { chatBroadcasts, chatRooms } from './live.ts';
import { chatReactions } from './reactions.ts';
import { chatRoutes } from './routes.ts';

export const chat = {
  owns: ['chatMessages'],
  routes: chatRoutes,
  rooms: chatRooms,
  broadcasts: chatBroadcasts,
  reactions: [chatReactions],
  erase: ({ db }, { review }) => db.chatMessages.delete({ topic: `reviews/${review}` }),
} satisfies Feature;
