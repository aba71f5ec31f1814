import type {
  Comment,
  CommentContext,
  ContextInput,
  Position,
  Topic,
} from '../../../../models/contracts/comments/comments.ts';
import type { EventData } from '../../../../models/contracts/events.ts';
import { bareLines } from '../../../../models/rules/comments/suggestions.ts';
import {
  asDepotFile,
  baseName,
  onNewBranch,
  pathInBranch,
} from '../../../../models/rules/repositories/depot-path.ts';
import { textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { MESSAGE_FILE } from '../../../../models/rules/repositories/diffs/message-file.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField, NotFound } from '../../../core/errors.ts';
import type { ChangedFile, Depot } from '../../../depot/depot.ts';
import { anchorOf, contentsOf, loadFileDiff, loadRawDiff } from '../../repositories/index.ts';
import { loadMessage, messageContext } from './on-message.ts';
import { linesNow, placeComments } from './positions.ts';
import {
  type CodeTarget,
  type CommentTarget,
  codeOf,
  loadCommentTarget,
  type Revision,
  revisionOf,
} from './target.ts';

/** A comment and each of its replies store their lines of code, which are sent to every window. */
const MAX_STORED_CHARACTERS = 50_000;

type FileSides = Pick<ChangedFile, 'left' | 'right'>;

/** The context of a comment on a whole review, change or job. */
export function generalContext(target: CommentTarget, asked?: number): CommentContext {
  if (target.depot === null) return {};
  const version = asked ?? target.versions.length;
  const { change } = revisionOf(target, version);
  return target.review === null ? { change } : { review: target.review, version, change };
}

async function changedFileAt(
  depot: Depot,
  { base, commit }: Revision,
  path: string,
): Promise<ChangedFile | undefined> {
  return (await depot.changedFiles(base, commit)).find((file) => file.path === path);
}

/** A comparison of two versions can show a file that only one of them changes. */
async function findFile(
  depot: Depot,
  target: CodeTarget,
  revision: Revision,
  path: string,
): Promise<FileSides | undefined> {
  const changed = await changedFileAt(depot, revision, path);
  if (changed) return changed;
  for (const other of target.versions) {
    const files = await depot.changedFiles(other.base, other.commit);
    if (!files.some((file) => file.path === path || file.fromPath === path)) continue;
    const entry = await depot.fileAt(revision.commit, path);
    return { left: entry, right: entry };
  }
  return undefined;
}

async function loadFile(
  depot: Depot,
  target: CodeTarget,
  depotFile: string,
  version?: number,
): Promise<FileSides> {
  const path = pathInBranch(target, depotFile);
  const file = path && (await findFile(depot, target, revisionOf(target, version), path));
  if (!file) throw new NotFound(`There is no file ${depotFile} in ${target.topic}.`);
  return file;
}

/** The lines of a file's right side, or none if it is missing or not text. */
export async function loadLines(
  ctx: Context,
  topic: Topic,
  { file, version, commit }: Pick<ContextInput, 'file' | 'version'> & { commit?: string },
): Promise<string[]> {
  const target = await loadCommentTarget(ctx, topic);
  if (file === undefined) return [];
  const code = codeOf(target);
  if (file === MESSAGE_FILE) {
    const message = commit ? { digest: '', commit } : undefined;
    return bareLines((await loadMessage(ctx, code, { version, message })).text);
  }
  const depot = ctx.app.depots.open(code.depot);
  const changed = await loadFile(depot, code, asDepotFile(code, file), version);
  const diff = await loadFileDiff(ctx, depot, contentsOf({ ...changed, left: null }));
  return bareLines(textOf(diff.right));
}

function checkRange({ startLine, rightLine }: ContextInput): void {
  if (startLine === undefined) return;
  if (rightLine === undefined) {
    throw invalidField('context.startLine', 'A range is on the right side, and needs rightLine.');
  }
  if (startLine > rightLine) {
    throw invalidField('context.startLine', `Must not be past the last line, ${rightLine}.`);
  }
}

/** A single line needs no range, and can be commented on even if it is too long to store. */
function rangeIn(
  lines: string[],
  last: number,
  first = last,
): Pick<CommentContext, 'startLine' | 'lines'> {
  const fits = lines.join('\n').length <= MAX_STORED_CHARACTERS;
  if (first === last) return fits ? { lines } : {};
  if (fits) return { startLine: first, lines };
  throw invalidField(
    'context.startLine',
    `A range holds at most ${MAX_STORED_CHARACTERS} characters.`,
  );
}

async function fileContext(
  ctx: Context,
  target: CodeTarget,
  input: ContextInput,
  depotFile: string,
): Promise<Partial<CommentContext>> {
  if (depotFile === MESSAGE_FILE) return messageContext(ctx, target, input);
  const depot = ctx.app.depots.open(target.depot);
  const file = await loadFile(depot, target, depotFile, input.version);

  const md5 = anchorOf(depotFile);
  const onFile = {
    file: depotFile,
    name: baseName(depotFile),
    md5,
    leftLine: null,
    rightLine: null,
  };
  const number = input.rightLine ?? input.leftLine;
  if (number === undefined) return onFile;

  const raw = await loadRawDiff(ctx, depot, contentsOf(file));
  const line = await ctx.app.threads.run(ctx, 'describeLine', { raw, address: input });
  if (!line) throw new NotFound(`There is no line ${number} in ${depotFile}.`);
  return {
    ...onFile,
    leftLine: line.left,
    rightLine: line.right,
    line: line.right ?? number,
    content: line.excerpt,
    ...(line.right && rangeIn(line.lines, line.right, input.startLine)),
  };
}

async function depthOf(ctx: Context, comment: Comment): Promise<number> {
  const { comment: parentId } = comment.context;
  const parent = parentId && (await ctx.db.comments.findOne({ id: parentId }));
  return parent ? 1 + (await depthOf(ctx, parent)) : 0;
}

/** A comment's context in another version. `startLine` and `rightLine` choose other lines. */
async function contextIn(
  ctx: Context,
  target: CodeTarget,
  written: CommentContext,
  { version, startLine, rightLine }: ContextInput & { version: number },
): Promise<CommentContext> {
  const { attribute } = written;
  const general = { ...generalContext(target, version), ...(attribute && { attribute }) };
  // A place in the message is told by its text, in any version.
  if (written.message) return { ...written, ...general };
  const now = await linesNow(ctx, target, written, version);
  if (!now) return general;

  const depot = ctx.app.depots.open(target.depot);
  const path = pathInBranch(target, now.file) ?? '';
  // The branch may have moved the file to a name that no version touches.
  if (!(await findFile(depot, target, revisionOf(target, version), path))) return general;
  const lines = startLine
    ? { startLine, rightLine }
    : {
        startLine: now.startLine,
        rightLine: now.rightLine ?? undefined,
        leftLine: written.rightLine ? undefined : (now.leftLine ?? undefined),
      };
  return { ...general, ...(await fileContext(ctx, target, { version, ...lines }, now.file)) };
}

/** A reply that names no version is about the same code as the comment that it answers. */
async function replyContext(
  ctx: Context,
  target: CommentTarget,
  id: number,
  input: ContextInput,
): Promise<CommentContext> {
  const parent = await ctx.db.comments.findOne({ id, topic: target.topic });
  if (!parent) throw new NotFound(`There is no comment ${id} in ${target.topic}.`);
  const { max_depth } = ctx.app.settings.comments.threading;
  if ((await depthOf(ctx, parent)) >= max_depth) {
    throw invalidField('context.comment', `Replies nest at most ${max_depth} deep.`);
  }
  const { version = parent.context.version, startLine } = input;
  const isSame = version === parent.context.version && startLine === undefined;
  if (isSame || version === undefined || target.depot === null)
    return { ...parent.context, comment: id };
  const context = await contextIn(ctx, target, parent.context, { ...input, version });
  return { ...context, comment: id };
}

/** Checks where a new comment says it belongs, and fills in the code that it is about. */
export async function resolveContext(
  ctx: Context,
  target: CommentTarget,
  input: ContextInput = {},
): Promise<CommentContext> {
  checkRange(input);
  if (input.comment !== undefined) return replyContext(ctx, target, input.comment, input);

  const general = generalContext(target, input.version);
  if (input.file !== undefined) {
    const code = codeOf(target);
    return { ...general, ...(await fileContext(ctx, code, input, asDepotFile(code, input.file))) };
  }
  if (input.leftLine ?? input.rightLine) {
    throw invalidField('context.file', 'Is required for a comment on a line.');
  }
  return input.attribute ? { ...general, attribute: input.attribute } : general;
}

/** The context that a comment would get, and where it would then stand in a version. */
export async function previewContext(
  ctx: Context,
  topic: Topic,
  { shownIn, ...input }: ContextInput & { shownIn?: number },
): Promise<{ context: CommentContext; position?: Position }> {
  const target = await loadCommentTarget(ctx, topic);
  const written = { context: await resolveContext(ctx, target, input) };
  const [placed = written] = await placeComments(ctx, target, [written], shownIn ?? input.version);
  return placed;
}

/** The updates that point a retargeted review's comments or drafts at its new branch. */
export function contextMoves(
  rows: readonly { context: CommentContext }[],
  retarget: EventData<'review.retargeted'>,
): { filter: object; $set: object }[] {
  const files = new Set(rows.flatMap(({ context }) => context.file ?? []));
  return [...files].map((file) => {
    const moved = onNewBranch(file, retarget);
    return {
      filter: { topic: `reviews/${retarget.review}`, 'context.file': file },
      $set: { 'context.file': moved, 'context.md5': anchorOf(moved) },
    };
  });
}
