// The threads of an edit's review: opening the editor from one, and resolving them with a save.
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { ThreadInEdit } from '../../../../models/contracts/editing/edits.ts';
import type { Outcomes } from '../../../../models/db/records.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { bareLines } from '../../../../models/rules/comments/suggestions.ts';
import { isResolved } from '../../../../models/rules/comments/threads.ts';
import { editsBetween } from '../../../../models/rules/editing/edited-text.ts';
import { lineAfter } from '../../../../models/rules/editing/lines-now.ts';
import { pathInBranch } from '../../../../models/rules/repositories/depot-path.ts';
import { portRange } from '../../../../models/rules/repositories/diffs/porting.ts';
import { reviewOfTopic } from '../../../../models/rules/topics.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, invalidField } from '../../../core/errors.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { applyPatch, loadComment, loadCommentTarget, placeComments } from '../../comments/index.ts';
import { loadReview } from '../../reviews/index.ts';
import { joinReviewEdit } from './commands.ts';
import { changeEdit, loadWritableEdit } from './store.ts';
import { readTextFile } from './text-file.ts';
import { readDocument } from './updates.ts';

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    threadsResolved: { threads: number[] };
  }
}

/** The first comments of a review's threads. */
function rootsOf({ db }: Context, review: number): Promise<Comment[]> {
  const filter = { topic: `reviews/${review}` as const, 'context.comment': { $exists: false } };
  return db.comments.find(filter, { sort: { id: 1 } });
}

/** Where threads are in an edit's unsaved texts. Those on other files are left out. */
async function placeThreads(
  ctx: Context,
  edit: EditRecord,
  roots: Comment[],
): Promise<ThreadInEdit[]> {
  if (edit.review === null || edit.resolution) return [];
  const review = await loadReview(ctx, edit.review);
  const target = await loadCommentTarget(ctx, `reviews/${review.id}`);
  const placed = await placeComments(ctx, target, roots, edit.version ?? undefined);
  const doc = await readDocument(ctx.app, edit.id);
  const depot = ctx.app.depots.open(edit.depot);

  const threads: ThreadInEdit[] = [];
  for (const { key, original, deleted } of edit.files) {
    const here = placed.filter(
      ({ position }) => position && pathInBranch(review, position.file) === original?.path,
    );
    if (!original || here.length === 0) continue;
    const base = await readTextFile(ctx, depot, edit.base, original.path, original);
    const text = deleted ? '' : doc.getText(key).toString();
    const edits = editsBetween(bareLines(base?.text ?? ''), bareLines(text));
    for (const { id, position } of here) {
      const last = position?.rightLine ?? null;
      const first = position?.startLine ?? last;
      const isChanged = first && last && !portRange({ start: first - 1, end: last }, edits);
      const isDealtWith = Boolean(isChanged || edit.threads?.includes(id));
      threads.push({ id, key, line: first && lineAfter(first, edits), isDealtWith });
    }
  }
  return threads;
}

export async function listThreads(ctx: Context, id: string): Promise<ThreadInEdit[]> {
  const edit = await loadWritableEdit(ctx, id);
  const roots = edit.review === null ? [] : await rootsOf(ctx, edit.review);
  return placeThreads(
    ctx,
    edit,
    roots.filter((root) => !isResolved({ root })),
  );
}

/** Opens a thread's file in its review's edit, which remembers the thread for its save. */
export async function fixThread(
  ctx: Context,
  id: number,
): Promise<{ edit: EditRecord; key: string; line: number | null }> {
  const root = await loadComment(ctx, id);
  const review = reviewOfTopic(root.topic);
  const [placed] = await placeComments(ctx, await loadCommentTarget(ctx, root.topic), [root]);
  if (review === null || !placed?.position || root.context.message || root.context.comment) {
    throw new BadRequest("That is not the first comment of a thread on a review's file.");
  }
  const { edit: joined, key } = await joinReviewEdit(ctx, review, placed.position.file);
  const edit = await changeEdit({ ...ctx, requestKey: null }, joined.id, (current) => ({
    ...current,
    threads: [...new Set([...(current.threads ?? []), id])],
  }));
  const [thread] = await placeThreads(ctx, edit, [root]);
  // Where its code was rewritten, the line that it was written on is the best guess.
  return { edit, key, line: thread?.line ?? root.context.line ?? null };
}

/** Refuses to resolve anything but threads of the review that gets the new version. */
export async function checkResolvable(
  ctx: Context,
  { depot, review }: Pick<EditRecord, 'depot' | 'review'>,
  threads: readonly number[],
): Promise<void> {
  if (threads.length === 0) return;
  authorize(ctx.actor, 'comment.update', { depot });
  const roots = review === null ? [] : await rootsOf(ctx, review);
  const stray = threads.find((id) => !roots.some((root) => root.id === id));
  if (stray)
    throw invalidField('resolves', `Comment ${stray} starts no thread of this edit's review.`);
}

export function recordThreadsResolved(
  _ctx: Context,
  { threads }: Outcomes['threadsResolved'],
): FinalStep {
  return async (tx) => {
    // One that was deleted meanwhile must not stop the save.
    for (const root of await tx.db.comments.find({ id: { $in: threads } })) {
      if (!isResolved({ root })) await applyPatch(tx, root.id, { archived: true });
    }
  };
}
