import type { Feature } from '../../feature.ts';
import { stackBroadcasts, stackRooms } from './live.ts';
import { recordReviewStacked, stackReactions } from './places.ts';

export const stacks = {
  rooms: stackRooms,
  broadcasts: stackBroadcasts,
  reactions: [stackReactions],
  outcomes: { reviewStacked: recordReviewStacked },
} satisfies Feature;
