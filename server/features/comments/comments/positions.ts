import type {
  Comment,
  CommentContext,
  Position,
} from '../../../../models/contracts/comments/comments.ts';
import type { Range } from '../../../../models/contracts/repositories/diffs.ts';
import { bareLines } from '../../../../models/rules/comments/suggestions.ts';
import { pathInBranch, toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { isTextDiff, textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import {
  followRange,
  type Rewrite,
  rematchLine,
  replacementOf,
} from '../../../../models/rules/repositories/diffs/following.ts';
import { portRange } from '../../../../models/rules/repositories/diffs/porting.ts';
import type { Context } from '../../../core/context.ts';
import type { ChangedFile, Depot } from '../../../depot/depot.ts';
import { contentsOf, loadFileDiff } from '../../repositories/index.ts';
import { loadMessage, positionInMessage } from './on-message.ts';
import {
  type CodeTarget,
  type CommentTarget,
  codeOf,
  loadCommentTarget,
  type Revision,
  revisionOf,
} from './target.ts';

interface Anchor {
  path: string;
  /** Null for a whole file, and for a line that is gone. */
  line: number | null;
  /** How many lines before it must come through unchanged too. */
  above?: number;
  /** The code that was stored with the comment. It is searched for if the diff loses the line. */
  excerpt?: readonly string[];
}

function rangeOf({ line, above = 0 }: Anchor): Range {
  const end = line ?? 0;
  return { start: end - 1 - above, end };
}

/** Maps positions from one commit to another, reading each file's edits only once. */
class PositionMapper {
  readonly #ctx: Context;
  readonly #depot: Depot;
  readonly #rewrites = new Map<ChangedFile, Rewrite | null>();

  constructor(ctx: Context, depot: Depot) {
    this.#ctx = ctx;
    this.#depot = depot;
  }

  async port(anchor: Anchor, from: string | null, to: string | null): Promise<Anchor> {
    if (from === to) return anchor;
    if (to === null) return { ...anchor, line: null };

    const file = await this.#changeTo(anchor.path, from, to);
    if (!file) return anchor;
    const rewrite = anchor.line !== null && (await this.#rewriteOf(file));
    if (!rewrite) return { path: file.path, line: null };
    const line = portRange(rangeOf(anchor), rewrite.edits)
      ? (followRange(rangeOf(anchor), rewrite)?.end ?? null)
      : rematchLine(anchor.excerpt ?? [], rewrite);
    return { path: file.path, line };
  }

  /** The lines that replaced those of a position. */
  async replacement(anchor: Anchor, from: string, to: string): Promise<Range | null> {
    const file = await this.#changeTo(anchor.path, from, to);
    const rewrite = file && (await this.#rewriteOf(file));
    // If no edit touched the lines, the diff matched a duplicate of them, which is not a
    // replacement.
    if (!rewrite || portRange(rangeOf(anchor), rewrite.edits)) return null;
    return replacementOf(rangeOf(anchor), rewrite.edits);
  }

  /** The name that a version's file has in the version's base. */
  async nameInBase({ base, commit }: Revision, path: string): Promise<string> {
    const files = await this.#depot.changedFiles(base, commit);
    return files.find((file) => file.path === path)?.fromPath ?? path;
  }

  async #changeTo(name: string, from: string | null, to: string): Promise<ChangedFile | undefined> {
    const files = await this.#depot.changedFiles(from, to);
    return files.find(({ path, fromPath }) => (fromPath ?? path) === name);
  }

  /** Null where a side is not text, so that no line can be followed. */
  async #rewriteOf(file: ChangedFile): Promise<Rewrite | null> {
    if (!this.#rewrites.has(file)) {
      const diff = await loadFileDiff(this.#ctx, this.#depot, contentsOf(file));
      const [before, after] = [bareLines(textOf(diff.left)), bareLines(textOf(diff.right))];
      this.#rewrites.set(file, isTextDiff(diff) ? { before, after, edits: diff.edits } : null);
    }
    return this.#rewrites.get(file) ?? null;
  }
}

type RightLines = Pick<CommentContext, 'file' | 'version' | 'startLine' | 'rightLine'>;

function linesAbove({ startLine, rightLine }: RightLines): number {
  return startLine && rightLine ? rightLine - startLine : 0;
}

/**
 * Maps directly from the comment's version. Going through each version would lose a line that was
 * removed and restored.
 */
async function positionOf(
  mapper: PositionMapper,
  target: CodeTarget,
  context: CommentContext,
  to: Revision,
): Promise<Position | null> {
  const path = context.file && pathInBranch(target, context.file);
  if (!path) return null;
  const { leftLine = null, rightLine = null } = context;
  const from = revisionOf(target, context.version);

  const above = linesAbove(context);
  // The excerpt identifies only a range's last line.
  const excerpt = above === 0 ? context.content : undefined;
  const right = await mapper.port(
    { path, line: rightLine, above, excerpt },
    from.commit,
    to.commit,
  );
  const leftAnchor = { path: await mapper.nameInBase(from, path), line: leftLine };
  const left = await mapper.port(leftAnchor, from.base, to.base);
  const outdated =
    rightLine === null ? leftLine !== null && left.line === null : right.line === null;
  return {
    file: toDepotFile(target, right.path),
    leftLine: outdated ? null : left.line,
    rightLine: right.line,
    ...(above > 0 && right.line !== null && { startLine: right.line - above }),
    outdated,
  };
}

/** The lines that a comment is about in another version: its own, or those that replaced them. */
export async function linesNow(
  ctx: Context,
  target: CodeTarget,
  context: CommentContext,
  version: number,
): Promise<Omit<Position, 'outdated'> | null> {
  const mapper = new PositionMapper(ctx, ctx.app.depots.open(target.depot));
  const [from, to] = [revisionOf(target, context.version), revisionOf(target, version)];
  const position = await positionOf(mapper, target, context, to);
  const path = context.file && pathInBranch(target, context.file);
  if (!position?.outdated || !path || !context.rightLine) return position;

  const anchor = { path, line: context.rightLine, above: linesAbove(context) };
  const range = await mapper.replacement(anchor, from.commit, to.commit);
  return range ? { ...position, startLine: range.start + 1, rightLine: range.end } : position;
}

/** Where a comment's right-side lines are in the latest version, by the diff alone. */
export async function portToHead(
  ctx: Context,
  { topic, context }: { topic: Comment['topic']; context: RightLines },
): Promise<(Range & { path: string }) | null> {
  const target = codeOf(await loadCommentTarget(ctx, topic));
  const written = context.file && pathInBranch(target, context.file);
  if (!written) return null;
  const above = linesAbove(context);
  const { path, line } = await new PositionMapper(ctx, ctx.app.depots.open(target.depot)).port(
    { path: written, line: context.rightLine ?? null, above },
    revisionOf(target, context.version).commit,
    revisionOf(target).commit,
  );
  return line === null ? null : { path, start: line - 1 - above, end: line };
}

type AccessScope<Written> = Written & { position?: Position };

/** Tells for each comment or draft on a file where it stands in one version. */
export async function placeComments<Written extends Pick<Comment, 'context'>>(
  ctx: Context,
  target: CommentTarget,
  comments: readonly Written[],
  version?: number,
): Promise<AccessScope<Written>[]> {
  if (target.depot === null) return [...comments];
  const revision = revisionOf(target, version);
  const mapper = new PositionMapper(ctx, ctx.app.depots.open(target.depot));
  const placed: AccessScope<Written>[] = [];
  const needsMessage = comments.some(({ context }) => context.message);
  const message = needsMessage && (await loadMessage(ctx, target, { version }));
  for (const comment of comments) {
    const position =
      message && comment.context.message
        ? positionInMessage(comment.context, message)
        : await positionOf(mapper, target, comment.context, revision);
    placed.push(position ? { ...comment, position } : comment);
  }
  return placed;
}
