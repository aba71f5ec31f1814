import type {
  Comment,
  CommentContext,
  Position,
} from '../../../../models/contracts/comments/comments.ts';
import type { Range } from '../../../../models/contracts/repositories/diffs.ts';
import { pathInBranch, toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { isTextDiff } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { replacementOf } from '../../../../models/rules/repositories/diffs/following.ts';
import { portRange } from '../../../../models/rules/repositories/diffs/porting.ts';
import type { Context } from '../../../core/context.ts';
import { KeyedMutex } from '../../../core/keyed-mutex.ts';
import type { ChangedFile, Depot } from '../../../depot/depot.ts';
import { contentsOf, loadFileDiff } from '../../repositories/index.ts';
import { LineFollower } from './line-follower.ts';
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

/** The files that differ between two commits, by their earlier and by their later names. */
type Changes = Record<'byOldPath' | 'byPath', Map<string, ChangedFile>>;

/** Maps positions from one commit to another, comparing each two commits only once. */
class PositionMapper {
  readonly #ctx: Context;
  readonly #depot: Depot;
  readonly #follower: LineFollower;
  readonly #changes = new Map<string, Promise<Changes>>();
  /** One comparison at a time, however many versions have comments. */
  readonly #mutex = new KeyedMutex();

  constructor(ctx: Context, depot: string) {
    this.#ctx = ctx;
    this.#depot = ctx.app.depots.open(depot);
    this.#follower = new LineFollower(ctx, depot);
  }

  async port(anchor: Anchor, from: string | null, to: string | null): Promise<Anchor> {
    if (from === to) return anchor;
    if (to === null) return { ...anchor, line: null };

    const file = (await this.#changesBetween(from, to)).byOldPath.get(anchor.path);
    if (!file) return anchor;
    if (anchor.line === null) return { path: file.path, line: null };
    const lines = { range: rangeOf(anchor), excerpt: anchor.excerpt ?? [] };
    return { path: file.path, line: await this.#follower.follow(contentsOf(file), lines) };
  }

  /** The lines that replaced those of a position. */
  async replacement(anchor: Anchor, from: string, to: string): Promise<Range | null> {
    const file = (await this.#changesBetween(from, to)).byOldPath.get(anchor.path);
    const diff = file && (await loadFileDiff(this.#ctx, this.#depot, contentsOf(file)));
    // If no edit touched the lines, the diff matched a duplicate of them, which is not a
    // replacement.
    if (!diff || !isTextDiff(diff) || portRange(rangeOf(anchor), diff.edits)) return null;
    return replacementOf(rangeOf(anchor), diff.edits);
  }

  /** The name that a version's file has in the version's base. */
  async nameInBase({ base, commit }: Revision, path: string): Promise<string> {
    return (await this.#changesBetween(base, commit)).byPath.get(path)?.fromPath ?? path;
  }

  #changesBetween(from: string | null, to: string): Promise<Changes> {
    const compare = async (): Promise<Changes> => {
      const files = await this.#depot.changedFiles(from, to);
      return {
        // Where two files had one name, the first wins.
        byOldPath: new Map(files.toReversed().map((file) => [file.fromPath ?? file.path, file])),
        byPath: new Map(files.map((file) => [file.path, file])),
      };
    };
    const changes = this.#changes.get(`${from} ${to}`) ?? this.#mutex.run('compare', compare);
    this.#changes.set(`${from} ${to}`, changes);
    return changes;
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
  const mapper = new PositionMapper(ctx, target.depot);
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
  const { path, line } = await new PositionMapper(ctx, target.depot).port(
    { path: written, line: context.rightLine ?? null, above },
    revisionOf(target, context.version).commit,
    revisionOf(target).commit,
  );
  return line === null ? null : { path, start: line - 1 - above, end: line };
}

type Placed<Written> = Written & { position?: Position };

/** Tells for each comment or draft on a file where it stands in one version. */
export async function placeComments<Written extends Pick<Comment, 'context'>>(
  ctx: Context,
  target: CommentTarget,
  comments: readonly Written[],
  version?: number,
): Promise<Placed<Written>[]> {
  if (target.depot === null) return [...comments];
  const revision = revisionOf(target, version);
  const mapper = new PositionMapper(ctx, target.depot);
  const needsMessage = comments.some(({ context }) => context.message);
  const message = needsMessage && (await loadMessage(ctx, target, { version }));
  // All at once, so that the comments on one file are followed together.
  const placing = comments.map(async (comment) => {
    const position =
      message && comment.context.message
        ? positionInMessage(comment.context, message)
        : await positionOf(mapper, target, comment.context, revision);
    return position ? { ...comment, position } : comment;
  });
  return Promise.all(placing);
}
