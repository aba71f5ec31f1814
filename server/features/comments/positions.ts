import type {
  Comment,
  CommentContext,
  Position,
} from '../../../models/contracts/comments/comments.ts';
import type { Edit, Range } from '../../../models/contracts/files/diffs.ts';
import { isTextDiff, textOf } from '../../../models/rules/diffs/diff-lines.ts';
import { portRange } from '../../../models/rules/diffs/porting.ts';
import { rematchLine } from '../../../models/rules/diffs/rematch.ts';
import { pathInBranch, toDepotFile } from '../../../models/rules/files/depot-path.ts';
import type { Context } from '../../core/context.ts';
import type { ChangedFile, Depot } from '../../depot/depot.ts';
import { contentsOf, loadFileDiff } from '../diffs/index.ts';
import {
  type CodeSubject,
  codeOf,
  loadSubject,
  type Revision,
  revisionOf,
  type Subject,
} from './subject.ts';

interface Spot {
  path: string;
  /** Null for a whole file, and for a line that is gone. */
  line: number | null;
  /** How many lines before it must come through unchanged too. */
  above?: number;
}

/** Carries spots from one commit to another, reading each file's edits only once. */
class Porter {
  readonly #ctx: Context;
  readonly #depot: Depot;
  readonly #edits = new Map<ChangedFile, Edit[] | null>();

  readonly #texts = new Map<string, string>();

  constructor(ctx: Context, depot: Depot) {
    this.#ctx = ctx;
    this.#depot = depot;
  }

  async port(spot: Spot, from: string | null, to: string | null): Promise<Spot> {
    if (from === to) return spot;
    if (to === null) return { ...spot, line: null };

    const files = await this.#depot.changedFiles(from, to);
    const file = files.find(({ path, fromPath }) => (fromPath ?? path) === spot.path);
    if (!file) return spot;
    if (spot.line === null) return { path: file.path, line: null };
    const edits = await this.#editsIn(file);
    const range = { start: spot.line - 1 - (spot.above ?? 0), end: spot.line };
    return { path: file.path, line: (edits && portRange(range, edits))?.end ?? null };
  }

  async rematch(excerpt: readonly string[], path: string, commit: string): Promise<number | null> {
    const key = `${commit} ${path}`;
    if (!this.#texts.has(key)) {
      const right = await this.#depot.fileAt(commit, path);
      const diff = await loadFileDiff(this.#ctx, this.#depot, contentsOf({ left: null, right }));
      this.#texts.set(key, textOf(diff.right));
    }
    return rematchLine(excerpt, this.#texts.get(key) ?? '');
  }

  /** The name that a version's file has in the version's base. */
  async nameInBase({ base, commit }: Revision, path: string): Promise<string> {
    const files = await this.#depot.changedFiles(base, commit);
    return files.find((file) => file.path === path)?.fromPath ?? path;
  }

  /** Null where a side is not text, so that no line can be followed. */
  async #editsIn(file: ChangedFile): Promise<Edit[] | null> {
    if (!this.#edits.has(file)) {
      const diff = await loadFileDiff(this.#ctx, this.#depot, contentsOf(file));
      this.#edits.set(file, isTextDiff(diff) ? diff.edits : null);
    }
    return this.#edits.get(file) ?? null;
  }
}

type RightLines = Pick<CommentContext, 'file' | 'version' | 'startLine' | 'rightLine'>;

function linesAbove({ startLine, rightLine }: RightLines): number {
  return startLine && rightLine ? rightLine - startLine : 0;
}

/** Always straight from the comment's version: hop by hop would lose a line that came back. */
async function positionOf(
  porter: Porter,
  subject: CodeSubject,
  context: CommentContext,
  to: Revision,
): Promise<Position | null> {
  const path = context.file && pathInBranch(subject, context.file);
  if (!path) return null;
  const { leftLine = null, rightLine = null } = context;
  const from = revisionOf(subject, context.version);

  const above = linesAbove(context);
  const right = await porter.port({ path, line: rightLine, above }, from.commit, to.commit);
  // The excerpt vouches for a range's last line only.
  if (rightLine !== null && right.line === null && above === 0) {
    right.line = await porter.rematch(context.content ?? [], right.path, to.commit);
  }
  const leftSpot = { path: await porter.nameInBase(from, path), line: leftLine };
  const left = await porter.port(leftSpot, from.base, to.base);
  const outdated =
    rightLine === null ? leftLine !== null && left.line === null : right.line === null;
  return {
    file: toDepotFile(subject, right.path),
    leftLine: outdated ? null : left.line,
    rightLine: right.line,
    ...(above > 0 && right.line !== null && { startLine: right.line - above }),
    outdated,
  };
}

/** Where a comment's right-side lines are in the latest version, by the diff alone. */
export async function portToHead(
  ctx: Context,
  { topic, context }: { topic: Comment['topic']; context: RightLines },
): Promise<(Range & { path: string }) | null> {
  const subject = codeOf(await loadSubject(ctx, topic));
  const written = context.file && pathInBranch(subject, context.file);
  if (!written) return null;
  const above = linesAbove(context);
  const { path, line } = await new Porter(ctx, ctx.app.depots.open(subject.depot)).port(
    { path: written, line: context.rightLine ?? null, above },
    revisionOf(subject, context.version).commit,
    revisionOf(subject).commit,
  );
  return line === null ? null : { path, start: line - 1 - above, end: line };
}

type Placed<Written> = Written & { position?: Position };

/** Tells for each comment or draft on a file where it stands in one version. */
export async function placeComments<Written extends Pick<Comment, 'context'>>(
  ctx: Context,
  subject: Subject,
  comments: readonly Written[],
  version?: number,
): Promise<Placed<Written>[]> {
  if (subject.depot === null) return [...comments];
  const target = revisionOf(subject, version);
  const porter = new Porter(ctx, ctx.app.depots.open(subject.depot));
  const placed: Placed<Written>[] = [];
  for (const comment of comments) {
    const position = await positionOf(porter, subject, comment.context, target);
    placed.push(position ? { ...comment, position } : comment);
  }
  return placed;
}
