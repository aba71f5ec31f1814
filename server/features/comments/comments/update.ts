import type {
  Comment,
  CommentEdit,
  TaskState,
} from '../../../../models/contracts/comments/comments.ts';
import type { CommentCause } from '../../../../models/contracts/events.ts';
import {
  isArchived,
  stateAfter,
  taskTransitionsOf,
  withArchived,
  withContent,
  withMember,
  withTaskState,
} from '../../../../models/rules/comments/comments.ts';
import { sameLines, suggestionIn } from '../../../../models/rules/comments/suggestions.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, Forbidden, invalidField } from '../../../core/errors.ts';
import { attachTo } from '../attachments/index.ts';
import { checkContent } from './content.ts';
import { loadComment, repliesUnder } from './queries.ts';
import { saveComment, transactOnTopic } from './store.ts';

/** What is left out stays as it is. `liked` and `read` are the actor's own marks. */
export interface CommentPatch extends CommentEdit {
  archived?: boolean;
  liked?: boolean;
  read?: boolean;
}

type Step = (tx: Transaction, comment: Comment, patch: CommentPatch) => Promise<Comment>;

const edit: Step = async (tx, comment, patch) => {
  if (patch.body === undefined && patch.attachments === undefined) return comment;
  authorize(tx.actor, 'comment.edit', comment);
  if (comment.erased) throw new Conflict(`The comment was ${comment.erased}.`);

  const { body = comment.body, attachments = comment.attachments, edits = comment.edits } = patch;
  if (body === comment.body && `${attachments}` === `${comment.attachments}`) return comment;
  checkContent(tx, body, attachments);
  if (edits !== comment.edits) throw new Conflict('The comment was edited elsewhere meanwhile.');
  if (
    comment.appliedIn &&
    !sameLines(suggestionIn(body)?.lines, suggestionIn(comment.body)?.lines)
  ) {
    throw new Conflict('Its suggestion was applied, so only the words around it can change.');
  }

  const attachmentDetails = await attachTo(tx, comment, attachments);
  const time = now();
  const edited = withContent(comment, { body, attachmentDetails });
  return saveComment(tx, { ...edited, edited: time, updated: time }, 'edited');
};

function taskCause(from: TaskState, to: TaskState): CommentCause {
  if (to === 'comment') return 'cleared';
  if (to !== 'open') return to;
  return from === 'comment' ? 'opened' : 'reopened';
}

const moveTask: Step = async (tx, comment, { taskState: move, fromTaskState }) => {
  const from = comment.taskState;
  if (move === undefined || stateAfter(move) === from) return comment;
  if (fromTaskState !== undefined && fromTaskState !== from) {
    const state = from === 'comment' ? 'not a task' : from;
    throw new Conflict(`Someone moved this task first: it is now ${state}.`);
  }
  const moves = Object.keys(taskTransitionsOf(comment));
  if (!moves.includes(move)) {
    throw invalidField('taskState', `From ${from}, the next state is ${moves.join(' or ')}.`);
  }
  const to = stateAfter(move);
  return saveComment(tx, { ...withTaskState(comment, to), updated: now() }, taskCause(from, to));
};

const archive: Step = async (tx, comment, patch) => {
  const archived = patch.taskState === 'verified:archive' || patch.archived;
  if (archived === undefined || archived === isArchived(comment)) return comment;

  const moved = (one: Comment): Comment => ({ ...withArchived(one, archived), updated: now() });
  for (const reply of await repliesUnder(tx, comment)) {
    if (isArchived(reply) !== archived) await saveComment(tx, moved(reply), 'followed');
  }
  // Saved last, because its event makes the review recount its comments.
  return saveComment(tx, moved(comment), archived ? 'archived' : 'unarchived');
};

function marking(mark: 'liked' | 'read', list: 'likes' | 'readBy'): Step {
  return async (tx, comment, { [mark]: wanted }) => {
    if (wanted === undefined) return comment;
    if (isArchived(comment)) throw new Forbidden('The comment is archived. Restore it first.');
    const user = signedIn(tx.actor);
    if (comment[list].includes(user) === wanted) return comment;
    const marked = { ...comment, [list]: withMember(comment[list], user, wanted) };
    return saveComment(tx, marked, wanted ? mark : `un${mark}`);
  };
}

const STEPS = [edit, moveTask, archive, marking('liked', 'likes'), marking('read', 'readBy')];

/** Changes a comment as a part of a larger command. */
export async function applyPatch(
  tx: Transaction,
  id: number,
  patch: CommentPatch,
): Promise<Comment> {
  let comment = await loadComment(tx, id);
  authorize(tx.actor, 'comment.update', comment);
  for (const step of STEPS) comment = await step(tx, comment, patch);
  return comment;
}

/** Applies all of a patch, or none of it. */
export async function updateComment(
  ctx: Context,
  id: number,
  patch: CommentPatch,
): Promise<Comment> {
  const { topic } = await loadComment(ctx, id);
  return transactOnTopic(ctx, topic, (tx) => applyPatch(tx, id, patch));
}
