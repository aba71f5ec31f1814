import type { Comment } from '../../contracts/comments/comments.ts';
import { isArchived } from './comments.ts';

export interface Thread {
  root: Comment;
  /** Replies at any depth, oldest first. */
  replies: Comment[];
}

export function isResolved({ root }: Pick<Thread, 'root'>): boolean {
  return isArchived(root) || root.taskState === 'verified';
}

/** Whether a thread waits for someone to resolve it. */
export function isUnresolved({ root }: Pick<Thread, 'root'>): boolean {
  return !isResolved({ root }) && !(root.isNote && root.taskState === 'comment');
}

/** Groups comments, given oldest first, under the ones that start a thread. */
export function threadsOf(comments: readonly Comment[]): Thread[] {
  const threads: Thread[] = [];
  const threadOf = new Map<number | undefined, Thread>();
  for (const comment of comments) {
    const parentThread = threadOf.get(comment.context.comment);
    const thread = parentThread ?? { root: comment, replies: [] };
    if (parentThread) thread.replies.push(comment);
    else threads.push(thread);
    threadOf.set(comment.id, thread);
  }
  return threads;
}

export interface NestedReply {
  reply: Comment;
  /** 1 for a reply to the thread's first comment. */
  depth: number;
}

/** A thread's replies in reading order: each is followed by its own, oldest first. */
export function nestedReplies({ root, replies }: Thread): NestedReply[] {
  const answers = new Map<number | undefined, Comment[]>();
  for (const reply of replies) {
    const siblings = answers.get(reply.context.comment) ?? [];
    siblings.push(reply);
    answers.set(reply.context.comment, siblings);
  }
  const under = ({ id }: Comment, depth: number): NestedReply[] =>
    (answers.get(id) ?? []).flatMap((reply) => [{ reply, depth }, ...under(reply, depth + 1)]);
  return under(root, 1);
}

/** A deleted comment holds its replies' place, and does not count. */
export function countStanding(comments: readonly Pick<Comment, 'erased'>[]): number {
  return comments.filter(({ erased }) => erased !== 'deleted').length;
}
