import type {
  Comment,
  CommentView,
  TaskMove,
  Topic,
} from '../../../../models/contracts/comments/comments.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import { roomOfTopic, topicParams } from '../../../../models/rules/rooms.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { askToLogIn, session } from '../../../api/session.ts';
import { defineStore } from '../../../api/stores.ts';
import { openComposer } from '../../../sync/composers.ts';
import { applyToRoom } from '../../../sync/rooms.ts';

type Verb = 'like' | 'unlike' | 'read' | 'unread' | 'archive' | 'unarchive' | 'reopen';

/** The threads that this window has resolved. They fold at once, where those of others stay open. */
export const resolvedHere = defineStore(() => new Set<number>());

/** The reply's event may still be on its way, or the socket may be down. */
function applyComments({ comments }: { comments: CommentView[] }): void {
  for (const comment of comments) {
    applyToRoom(roomOfTopic(comment.topic), { type: 'comment.updated', data: { comment } });
  }
}

export function startReply({ id, topic }: Comment): void {
  const { user } = session();
  if (user) openComposer({ user: user.id, topic, context: { comment: id } });
  else askToLogIn();
}

export function act({ id }: Comment, verb: Verb): Promise<void> {
  if (verb === 'archive') resolvedHere().add(id);
  return call(`POST /comments/:id/${verb}`, { params: { id } }).then(applyComments, reportFailure);
}

export function moveTask({ id, taskState }: Comment, move: TaskMove): Promise<void> {
  if (move === 'verified:archive') resolvedHere().add(id);
  const body = { taskState: move, fromTaskState: taskState };
  return call('POST /comments/:id/edit', { params: { id }, query: {}, body }).then(
    applyComments,
    reportFailure,
  );
}

export async function erase({ id }: Comment, erasure: 'deleted' | 'redacted'): Promise<void> {
  const name = erasure === 'deleted' ? 'DELETE /comments/:id' : 'POST /comments/:id/redact';
  await call(name, { params: { id } }).then(applyComments);
}

export async function markAll(topic: Topic, mark: 'read' | 'unread'): Promise<void> {
  const params = topicParams(topic);
  await call(`POST /comments/:kind/:id/${mark}`, { params }).catch(reportFailure);
}

/** Whether a user can mark a comment as read. Their own comments take no mark. */
export function isReadable(comment: Comment, user: string): boolean {
  return comment.user !== user && !isArchived(comment) && !comment.erased;
}

/** Null takes the thread back from its agent. */
export async function assign({ id }: Comment, agent: string | null): Promise<void> {
  const params = { id };
  applyComments(
    await (agent === null
      ? call('DELETE /comments/:id/assignee', { params })
      : call('PUT /comments/:id/assignee', { params, body: { agent } })),
  );
}
