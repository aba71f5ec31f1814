import type { Comment } from '../contracts/comments.ts';

export interface Thread {
  root: Comment;
  /** Replies at any depth, oldest first. */
  replies: Comment[];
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
