// An agent names a line by its number, often without a version. What it was shown decides which.

import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { DAY } from '../../../../models/rules/durations.ts';
import { asDepotFile, pathInBranch } from '../../../../models/rules/repositories/depot-path.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { anchorOf } from '../../repositories/index.ts';

const KEPT_MS = 30 * DAY * 1000;

/** In place of a version: the text of an edit. */
export const UNSAVED = 0;

export interface Reader {
  ctx: Context;
  /** Tells apart the agents that share an account. */
  reader: string;
}

export interface ShownFile {
  path: string;
  version: number;
  /** It was shown from its start, and not just in part. */
  isWhole?: boolean;
  /** For a diff: whether its old text was an earlier version, and not the base. */
  isCompared?: boolean;
}

function pathOf(review: Review, given: string): string {
  return pathInBranch(review, asDepotFile(review, given)) ?? given;
}

async function store(
  { ctx, reader }: Reader,
  { id }: Review,
  $set: object,
  $addToSet = {},
): Promise<void> {
  await ctx.db.shownVersions.update(
    { review: id, reader },
    { $set: { ...$set, expires: inMilliseconds(KEPT_MS) }, $addToSet },
    { upsert: true },
  );
}

export function noteShownReview(who: Reader, review: Review): Promise<void> {
  return store(who, review, { version: review.versions.length });
}

/** Only reading a file's latest version anew makes the line numbers of its others obsolete. */
export async function noteShownFiles(
  who: Reader,
  review: Review,
  files: readonly ShownFile[],
): Promise<void> {
  if (files.length === 0) return;
  const replaced: Record<string, unknown> = {};
  const added: Record<string, number> = {};
  for (const { path, version, isWhole, isCompared } of files) {
    const key = anchorOf(pathOf(review, path));
    if (isWhole && version === review.versions.length) replaced[`files.${key}`] = [version];
    else added[`files.${key}`] = version;
    if (isCompared !== undefined) replaced[`compared.${key}`] = isCompared;
  }
  await store(who, review, replaced, added);
}

/** Whether a file is the same in all of these commits. */
async function isSameIn(
  { app }: Context,
  { depot }: Review,
  path: string,
  commits: readonly (string | null | undefined)[],
): Promise<boolean> {
  const ids = new Set<string | undefined>();
  for (const commit of commits) {
    ids.add(commit ? (await app.depots.open(depot).fileAt(commit, path))?.id : undefined);
    if (ids.size > 1 || ids.has(undefined)) return false;
  }
  return true;
}

/** The version that a reader means by a line. It refuses if they could mean different code. */
export async function versionMeant(
  { ctx, reader }: Reader,
  review: Review,
  line: { path: string; isOld: boolean; version: number | undefined },
): Promise<number> {
  const path = pathOf(review, line.path);
  const key = anchorOf(path);
  const shown = await ctx.db.shownVersions.findOne({ review: review.id, reader });
  if (line.isOld && shown?.compared?.[key]) {
    throw new Conflict(
      `A removed line is one of the review's base, but your last diff of ${path} began at an earlier version. Call get_diff without \`since\`, and take its number from there.`,
    );
  }
  if (line.version) return line.version;

  const told = shown?.version ? [shown.version] : review.versions.map((_, index) => index + 1);
  const numbers = shown?.files?.[key] ?? told;
  const wayForward = `Give the \`version\` that your line is from, or read the file again. The latest is ${review.versions.length}.`;
  if (numbers.includes(UNSAVED)) {
    throw new Conflict(
      `You have seen ${path} in an edit, where its lines may differ. ${wayForward}`,
    );
  }
  const commits = numbers.map((one) => review.versions[one - 1]?.[line.isOld ? 'base' : 'commit']);
  if (numbers.length === 1 || (await isSameIn(ctx, review, path, commits))) {
    return Math.max(...numbers);
  }
  throw new Conflict(`${path} differs between the versions that you could mean. ${wayForward}`);
}
