import type {
  Comment,
  CommentView,
  TaskMove,
  TaskState,
  TaskTransitions,
} from '../../contracts/comments/comments.ts';

export const TASK_STATES = ['open', 'addressed', 'verified'] as const;

const TASK_MOVES: Record<TaskState, TaskTransitions> = {
  comment: { open: 'Flag as Task' },
  open: { addressed: 'Task Addressed', comment: 'Not a Task' },
  addressed: {
    verified: 'Verify Task',
    'verified:archive': 'Verify and Archive',
    open: 'Reopen Task',
  },
  verified: { open: 'Reopen Task' },
};

export function isArchived({ flags }: Pick<Comment, 'flags'>): boolean {
  return flags.includes('closed');
}

export function taskTransitionsOf(comment: Comment): TaskTransitions {
  const moves = Object.entries(TASK_MOVES[comment.taskState]);
  return Object.fromEntries(
    moves.filter(([move]) => move !== 'verified:archive' || !isArchived(comment)),
  );
}

export function presentComment<Stored extends Comment>(comment: Stored): Stored & CommentView {
  return { ...comment, taskTransitions: taskTransitionsOf(comment) };
}

export function stateAfter(move: TaskMove): TaskState {
  return move === 'verified:archive' ? 'verified' : move;
}

/** Opening a task marks it unread for everyone. */
export function withTaskState(comment: Comment, taskState: TaskState): Comment {
  return { ...comment, taskState, readBy: taskState === 'open' ? [] : comment.readBy };
}

/** Restoring a comment marks it unread for everyone. */
export function withArchived(comment: Comment, archived: boolean): Comment {
  return archived ? { ...comment, flags: ['closed'] } : { ...comment, flags: [], readBy: [] };
}

/** Likes and read marks were for the earlier text, so they are cleared. */
export function withContent(
  comment: Comment,
  content: Pick<Comment, 'body' | 'attachmentDetails'>,
): Comment {
  return {
    ...comment,
    ...content,
    attachments: content.attachmentDetails.map(({ id }) => id),
    edits: comment.edits + 1,
    likes: [],
    readBy: [],
  };
}

export function withMember(users: readonly string[], user: string, isMember: boolean): string[] {
  const others = users.filter((other) => other !== user);
  return isMember ? [...others, user] : others;
}

/** The tasks that count: archived ones do not. */
export function tasksIn(comments: readonly Comment[]): Comment[] {
  return comments.filter((comment) => comment.taskState !== 'comment' && !isArchived(comment));
}

/** The hash that leads to a comment: in its file if it has one, or else on the Comments tab. */
export function hashOfComment({ id, context }: Pick<Comment, 'id' | 'context'>): string {
  return `#${context.md5 ?? 'comments'},c${id}`;
}
