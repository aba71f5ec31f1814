// A review's suggestions, applied to the shared text of its edit.
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { EditedFile } from '../../../../models/contracts/editing/edits.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import {
  bareLines,
  replaceLines,
  sameLines,
  suggestionIn,
} from '../../../../models/rules/comments/suggestions.ts';
import { standsIn } from '../../../../models/rules/editing/applied.ts';
import { editsBetween } from '../../../../models/rules/editing/edited-text.ts';
import { pathInBranch } from '../../../../models/rules/repositories/depot-path.ts';
import { portRange } from '../../../../models/rules/repositories/diffs/porting.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, NotFound } from '../../../core/errors.ts';
import { loadCommentTarget, placeComments } from '../../comments/index.ts';
import { loadReview } from '../../reviews/index.ts';
import type { Typed } from './merge.ts';
import { changeEdit, holdEdit, withAuthors } from './store.ts';
import { readTextFile } from './text-file.ts';
import { appendUpdates, readDocument, rewrite } from './updates.ts';

const CHANGED = 'its lines have changed';

function refusal({ id }: Comment, reason: string): Conflict {
  return new Conflict(`The suggestion in comment ${id} cannot be applied: ${reason}.`);
}

/** The edit's file that a comment is on, and the comment's last line in the edit's base. */
async function placeInBase(
  ctx: Context,
  edit: EditRecord,
  comment: Comment,
): Promise<{ file: EditedFile; path: string; line: number }> {
  if (edit.review === null || edit.version === null)
    throw refusal(comment, 'its review is committed');
  const target = await loadCommentTarget(ctx, comment.topic);
  const [placed] = await placeComments(ctx, target, [comment], edit.version);
  const { file: depotFile = '', rightLine } = placed?.position ?? {};
  const path = pathInBranch(await loadReview(ctx, edit.review), depotFile);
  if (!path || !rightLine) throw refusal(comment, CHANGED);
  const file = edit.files.find(({ original, deleted }) => original?.path === path && !deleted);
  if (!file) throw refusal(comment, `${path} is not in this edit`);
  return { file, path, line: rightLine };
}

/** `edits` is how often the comment had been edited when the caller read it. */
export function applySuggestion(
  ctx: Context,
  id: string,
  asked: { comment: number; edits?: number },
): Promise<EditRecord> {
  return holdEdit(ctx, id, async (edit, { depot }) => {
    const topic = `reviews/${edit.review ?? 0}` as const;
    const comment = await ctx.db.comments.findOne({ id: asked.comment, topic });
    if (!comment) throw new NotFound(`This edit's review has no comment ${asked.comment}.`);
    if (edit.resolution) throw refusal(comment, 'this edit resolves a conflict. Save that first');
    const { lines } = suggestionIn(comment.body) ?? {};
    const { lines: replaced } = comment.context;
    if (!lines || !replaced) throw new Conflict(`Comment ${comment.id} holds no suggestion.`);
    if ((asked.edits ?? comment.edits) !== comment.edits) {
      throw refusal(comment, 'it was edited meanwhile. Read it again first');
    }

    const { file, path, line } = await placeInBase(ctx, edit, comment);
    const base = bareLines((await readTextFile(ctx, depot, edit.base, path))?.text ?? '');
    const doc = await readDocument(ctx.app, id);
    const { key } = file;
    const text = doc.getText(key).toString();
    if (standsIn(edit, { key, text }, comment)) throw refusal(comment, 'it is in the text already');
    const present = bareLines(text);
    const range = portRange(
      { start: line - replaced.length, end: line },
      editsBetween(base, present),
    );
    if (!range || !sameLines(present.slice(range.start, range.end), replaced)) {
      throw refusal(comment, CHANGED);
    }
    const updates = rewrite(doc, [[key, replaceLines(text, [{ ...range, lines }])]]);
    return changeEdit(ctx, id, async (current, tx) => {
      await appendUpdates(tx.db, id, updates);
      const taken = { id: comment.id, edits: comment.edits, key };
      const suggestions = [...current.suggestions.filter((one) => one.id !== comment.id), taken];
      return withAuthors({ ...current, suggestions }, [signedIn(ctx.actor)]);
    });
  });
}

/** The comments whose suggestions are in these texts. */
export async function suggestionsIn(
  ctx: Context,
  edit: EditRecord,
  files: readonly Typed[],
): Promise<Comment[]> {
  const comments = await ctx.db.comments.find({
    id: { $in: edit.suggestions.map(({ id }) => id) },
  });
  return comments.filter((comment) =>
    files.some(
      ({ file: { key, deleted }, text }) => !deleted && standsIn(edit, { key, text }, comment),
    ),
  );
}
