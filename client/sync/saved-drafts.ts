// Drafts that are kept on the server. Text that is still in a composer is in composers.ts.
import type { Topic } from '../../models/contracts/comments/comments.ts';
import type { Finish, SavedDraft } from '../../models/contracts/comments/drafts.ts';
import type { LiveEvent } from '../../models/contracts/events.ts';
import { ownRoomOfTopic, roomOfTopic, topicParams } from '../../models/rules/rooms.ts';
import { call } from '../api/call.ts';
import { useUser } from '../api/session.ts';
import { applyToRoom, useRoom } from './rooms.ts';

const NONE: readonly SavedDraft[] = [];

export function useSavedDrafts(topic: Topic): readonly SavedDraft[] {
  const user = useUser()?.id;
  const drafts = useRoom('desk', topic).data?.drafts ?? NONE;
  // After a logout, the room holds the last person's until its new snapshot is in.
  return drafts[0]?.user === user ? drafts : NONE;
}

/** Shows the user's own write at once, since its event may be late or the socket down. */
export function applyToTopic(topic: Topic, event: LiveEvent): void {
  applyToRoom(roomOfTopic(topic), event);
  applyToRoom(ownRoomOfTopic(topic), event);
}

export async function discardSavedDraft({ id, topic, user }: SavedDraft): Promise<void> {
  await call('DELETE /drafts/:id', { params: { id } });
  applyToTopic(topic, { type: 'drafts.removed', data: { topic, user, ids: [id] } });
}

export async function finishReview(
  { topic, user }: Pick<SavedDraft, 'topic' | 'user'>,
  body: Finish & { drafts: string[] },
  requestKey: string | undefined,
): Promise<void> {
  const input = { params: topicParams(topic), body };
  const { comments } = await call('POST /drafts/:kind/:id/finish', input, requestKey);
  for (const comment of comments) {
    applyToTopic(topic, {
      type: 'comment.added',
      data: { comment, requestKey: requestKey ?? null },
    });
  }
  applyToTopic(topic, { type: 'drafts.removed', data: { topic, user, ids: body.drafts } });
}
