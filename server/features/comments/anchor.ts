import { createHash } from 'node:crypto';
import type { Comment, CommentContext, ContextInput } from '../../../models/contracts/comments.ts';
import { baseName, pathInBranch } from '../../../models/rules/depot-path.ts';
import { diffLines, excerptAt, findLine } from '../../../models/rules/diff-lines.ts';
import type { Context } from '../../core/context.ts';
import { invalidField, NotFound } from '../../core/errors.ts';
import type { ChangedFile, Depot } from '../../depot/depot.ts';
import { contentsOf, loadFileDiff } from '../diffs/index.ts';
import { type Revision, revisionOf, type Subject } from './subject.ts';

/** Where a comment on the subject as a whole belongs. */
export function generalContext(
  subject: Subject,
  version = subject.versions.length,
): CommentContext {
  const { change } = revisionOf(subject, version);
  return subject.review === null ? { change } : { review: subject.review, version, change };
}

async function changedFileAt(
  depot: Depot,
  { base, commit }: Revision,
  path: string,
): Promise<ChangedFile | undefined> {
  return (await depot.changedFiles(base, commit)).find((file) => file.path === path);
}

/** Between two versions, a file shows that one of them leaves as it is in the base. */
async function findFile(
  depot: Depot,
  subject: Subject,
  revision: Revision,
  path: string,
): Promise<Pick<ChangedFile, 'left' | 'right'> | undefined> {
  const changed = await changedFileAt(depot, revision, path);
  if (changed) return changed;
  for (const other of subject.versions) {
    if (!(await changedFileAt(depot, other, path))) continue;
    const entry = await depot.fileAt(revision.commit, path);
    return { left: entry, right: entry };
  }
  return undefined;
}

async function fileContext(
  ctx: Context,
  subject: Subject,
  input: ContextInput,
  depotFile: string,
): Promise<Partial<CommentContext>> {
  const depot = ctx.app.depots.open(subject.depot);
  const path = pathInBranch(subject, depotFile);
  const file = path && (await findFile(depot, subject, revisionOf(subject, input.version), path));
  if (!file) throw new NotFound(`There is no file ${depotFile} in ${subject.topic}.`);

  const md5 = createHash('md5').update(depotFile).digest('hex');
  const onFile = {
    file: depotFile,
    name: baseName(depotFile),
    md5,
    leftLine: null,
    rightLine: null,
  };
  const number = input.rightLine ?? input.leftLine;
  if (number === undefined) return onFile;

  const lines = diffLines(await loadFileDiff(ctx, depot, contentsOf(file)));
  const index = findLine(lines, input);
  const line = lines[index];
  if (!line) throw new NotFound(`There is no line ${number} in ${depotFile}.`);
  return {
    ...onFile,
    leftLine: line.left,
    rightLine: line.right,
    line: line.right ?? number,
    content: excerptAt(lines, index),
  };
}

async function depthOf(ctx: Context, comment: Comment): Promise<number> {
  const { comment: parentId } = comment.context;
  const parent = parentId && (await ctx.db.comments.findOne({ id: parentId }));
  return parent ? 1 + (await depthOf(ctx, parent)) : 0;
}

async function replyContext(ctx: Context, subject: Subject, id: number): Promise<CommentContext> {
  const parent = await ctx.db.comments.findOne({ id, topic: subject.topic });
  if (!parent) throw new NotFound(`There is no comment ${id} in ${subject.topic}.`);
  const { max_depth } = ctx.app.settings.comments.threading;
  if ((await depthOf(ctx, parent)) >= max_depth) {
    throw invalidField('context.comment', `Replies nest at most ${max_depth} deep.`);
  }
  return { ...parent.context, comment: id };
}

/** Checks where a new comment says it belongs, and fills in the code that it is about. */
export async function resolveContext(
  ctx: Context,
  subject: Subject,
  input: ContextInput = {},
): Promise<CommentContext> {
  if (input.comment !== undefined) return replyContext(ctx, subject, input.comment);

  const general = generalContext(subject, input.version);
  if (input.file !== undefined) {
    return { ...general, ...(await fileContext(ctx, subject, input, input.file)) };
  }
  if (input.leftLine ?? input.rightLine) {
    throw invalidField('context.file', 'Is required for a comment on a line.');
  }
  return input.attribute ? { ...general, attribute: input.attribute } : general;
}
