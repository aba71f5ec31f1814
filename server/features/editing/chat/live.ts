import { reviewOfTopic } from '../../../../models/rules/topics.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { listMessages, loadChatOwner } from './queries.ts';

export const chatRooms: RoomDefinitions<'chat'> = {
  chat: {
    name: /^chat:(reviews\/[1-9]\d*|edits\/\w+)$/,
    showsOnlyRights: true,
    reviewOf: reviewOfTopic,
    admit: loadChatOwner,
    snapshot: async (ctx, topic) => ({ messages: (await listMessages(ctx, topic)).toReversed() }),
  },
};

export const chatBroadcasts: Broadcasts = {
  'chat.added': {
    rooms: ({ message }) => [`chat:${message.topic}`],
    present: (_viewer, { type, data }) => ({ type, data }),
  },
  'chat.removed': {
    rooms: ({ topic }) => [`chat:${topic}`],
    present: (_viewer, { type, data }) => ({ type, data }),
  },
};
