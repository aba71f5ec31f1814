import type {
  CodePage,
  DiffQuery,
  FileDiff,
} from '../../../../models/contracts/repositories/diffs.ts';
import { textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Context } from '../../../core/context.ts';
import type { Depot } from '../../../depot/depot.ts';
import { EncodedJson } from '../../../http/json.ts';
import { MAX_PARSED_BYTES } from '../../../syntax/index.ts';
import { isHeavy, type RawDiff, type RawVersions } from '../../../threads/index.ts';
import { loadRawDiff, readRaw } from './file-diff.ts';

async function loadRawVersions(ctx: Context, depot: Depot, query: DiffQuery): Promise<RawVersions> {
  const { leftBase, rightBase, ignoreWs, encoding } = query;
  const compare = (left?: string, right?: string): Promise<RawDiff> =>
    loadRawDiff(ctx, depot, { left, right, encoding }, ignoreWs);
  const between = await compare(query.left, query.right);
  if (leftBase === rightBase) return { between, rebase: null };
  const rebase = {
    upstream: await compare(leftBase, rightBase),
    earlier: await compare(leftBase, query.left),
    later: await compare(rightBase, query.right),
  };
  return { between, rebase };
}

/** A file's diff and, if its bases are named, what the rebase brought in and what it undid. */
export async function loadAskedDiff(
  ctx: Context,
  depot: Depot,
  query: DiffQuery,
): Promise<FileDiff> {
  return ctx.app.threads.run(ctx, 'decodeVersions', await loadRawVersions(ctx, depot, query));
}

async function withFormatting(ctx: Context, diff: FileDiff, path: string): Promise<FileDiff> {
  const { left, right, edits } = diff;
  if (edits.length === 0) return diff;
  const input = { path, edits, before: textOf(left), after: textOf(right) };
  const found = await ctx.app.syntax.run(ctx, 'findReformatted', input);
  return { ...diff, ...('skipped' in found ? { formattingKept: found.skipped } : found) };
}

/** The same, only to be sent as JSON: the text of a large one never enters this thread. */
export async function loadDiffReply(
  ctx: Context,
  depot: Depot,
  query: DiffQuery,
): Promise<FileDiff> {
  const { threads } = ctx.app;
  const raw = await loadRawVersions(ctx, depot, query);
  const { left, right } = raw.between;
  if (query.formattingOf && left && right) {
    if (Math.max(left.size, right.size) > MAX_PARSED_BYTES) raw.formattingKept = 'size';
    else
      return withFormatting(ctx, await threads.run(ctx, 'decodeVersions', raw), query.formattingOf);
  }
  if (!isHeavy(raw)) return threads.run(ctx, 'decodeVersions', raw);
  return EncodedJson.standingFor<FileDiff>(await threads.run(ctx, 'encodeVersions', raw));
}

/**
 * The contents that may hold a text, so that a search in a large review fetches only their diffs.
 * One call reads about as much as one diff, and returns the remaining contents unchecked.
 */
export async function contentsHolding(
  ctx: Context,
  depot: Depot,
  ids: readonly string[],
  text: string,
  encoding?: CodePage,
): Promise<string[]> {
  const { threads, settings } = ctx.app;
  const holding: string[] = [];
  let budget = settings.limits.diff_bytes;
  for (const id of new Set(ids)) {
    const content = budget > 0 ? await readRaw(ctx, depot, id, settings.limits.diff_bytes) : null;
    if (content?.bytes) budget -= content.size;
    if (
      !content ||
      (await threads.run(ctx, 'holdsText', { content: { ...content, encoding }, text }))
    )
      holding.push(id);
  }
  return holding;
}
