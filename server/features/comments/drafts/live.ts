import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import { ownRoomOfTopic, parseTopic } from '../../../../models/rules/rooms.ts';
import { reviewOfTopic } from '../../../../models/rules/topics.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { ownMarks } from '../../reviews/index.ts';
import { loadCommentTarget } from '../comments/index.ts';
import { draftsOn } from './queries.ts';

export const draftRooms: RoomDefinitions<'desk'> = {
  desk: {
    name: /^desk:((?:reviews|changes)\/[1-9]\d*|jobs\/job(?:\d{6}|[1-9]\d{6,}))$/,
    showsOnlyRights: true,
    reviewOf: reviewOfTopic,
    admit: (ctx, topic) => loadCommentTarget(ctx, topic as Topic),
    snapshot: async (ctx, topic) => {
      const { kind, id } = parseTopic(topic as Topic);
      return {
        drafts: await draftsOn(ctx, topic as Topic),
        marks: kind === 'review' ? await ownMarks(ctx, id) : [],
      };
    },
  },
};

// Everyone on a topic is in the same room, and each event goes to its owner alone.
export const draftBroadcasts: Broadcasts = {
  'draft.saved': {
    rooms: ({ draft }) => [ownRoomOfTopic(draft.topic)],
    present: ({ actor }, { type, data: { draft }, requestKey }) =>
      actor.id === draft.user ? { type, data: { draft, requestKey } } : null,
  },
  'drafts.removed': {
    rooms: ({ topic }) => [ownRoomOfTopic(topic)],
    present: ({ actor }, { type, data }) => (actor.id === data.user ? { type, data } : null),
  },
  'file.marked': {
    rooms: ({ mark }) => [ownRoomOfTopic(`reviews/${mark.review}`)],
    present: ({ actor }, { type, data }) => (actor.id === data.mark.user ? { type, data } : null),
  },
};
