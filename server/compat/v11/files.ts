import type { Request } from 'express';
import { z } from 'zod';
import {
  blankable,
  Flag,
  Id,
  IdParams,
  integerFrom,
} from '../../../models/contracts/primitives.ts';
import type { Edit, FileList } from '../../../models/contracts/repositories/diffs.ts';
import { DepotPath } from '../../../models/contracts/repositories/files.ts';
import type { VersionRange } from '../../../models/contracts/reviews/review-calls.ts';
import type { Review, Version } from '../../../models/contracts/reviews/reviews.ts';
import { invalidField } from '../../core/errors.ts';
import {
  archiveChanged,
  archiveFile,
  diffOfRevisions,
  hunksOf,
  loadChange,
  presentArchive,
  withRevisions,
} from '../../features/repositories/index.ts';
import { loadReview } from '../../features/reviews/index.ts';
import { type Context, routeWith } from '../../http/route.ts';

const USUAL_CONTEXT = 5;

function versionOf({ id, versions }: Review, number = versions.length): Version {
  const version = versions[number - 1];
  if (!version) throw invalidField('version', `Review ${id} has no version ${number}.`);
  return version;
}

export async function changeFiles(ctx: Context, list: FileList, id: number): Promise<FileList> {
  return { ...list, files: await withRevisions(ctx, await loadChange(ctx, id), list.files) };
}

export async function reviewFiles(
  ctx: Context,
  list: FileList,
  id: number,
  { from = 0, to }: VersionRange,
): Promise<FileList> {
  const review = await loadReview(ctx, id);
  const { change, pending, base, commit } = versionOf(review, to);
  const status = pending ? 'pending' : 'submitted';
  const files = await withRevisions(ctx, { depot: review.depot, status, base, commit }, list.files);
  const sides = {
    ...(from > 0 && { diffFrom: `@=${versionOf(review, from).change}` }),
    diffTo: `@=${change}`,
  };
  return { ...list, files: files.map((file) => ({ ...file, ...sides })) };
}

/** Takes a depot path in plain text or in base64. */
function depotFileIn(text: string): string {
  const decoded = text.includes('/') ? '' : Buffer.from(text, 'base64url').toString();
  return decoded.startsWith('//') ? decoded : text;
}

const DepotFile = z.preprocess((names) => depotFileIn([names].flat().join('/')), DepotPath);

const Revision = z
  .string()
  .regex(/^(#?head|(#|@|@=)?\d{1,15})$/, 'Must be like 3, #3, @120 or @=120.')
  .transform((revision) => revision.replace(/^(?=\w)/, '#'));

const DiffQuery = z.object({
  from: blankable(Revision),
  to: Revision,
  fromFile: blankable(DepotFile),
  lines: blankable(integerFrom(0)),
  /** Swarm has two levels of ignoring whitespace, and Waggle one. */
  ignoreWs: blankable(z.preprocess((degree) => (degree === '2' ? '1' : degree), Flag)),
  offset: blankable(integerFrom(0)),
  maxDiffs: blankable(z.union([z.literal(['unlimited', '-1']), Id])),
});

function summaryOf(edits: readonly Edit[]): object {
  const adds = edits.filter(({ before }) => before.start === before.end).length;
  const deletes = edits.filter(({ after }) => after.start === after.end).length;
  return { adds, deletes, updates: edits.length - adds - deletes };
}

/** A file may be named `diff` too. */
function asksForDiff({ query, params }: Request): boolean {
  return query.to !== undefined || params.path?.length === 1;
}

const diffRoute = routeWith(
  'GET /files/*path/diff',
  {
    summary: 'Compare two revisions of a file',
    params: z.object({ path: DepotFile }),
    query: DiffQuery,
  },
  async (ctx, { params: { path }, query }) => {
    const { from, to, fromFile = path, lines = USUAL_CONTEXT, offset = 0, maxDiffs } = query;
    const left = from === undefined || from === '#0' ? undefined : fromFile + from;
    const sides = { left, right: path + to, ignoreWs: query.ignoreWs, mayLack: true };
    const diff = await diffOfRevisions(ctx, sides);
    const hunks = hunksOf(diff, lines);
    const end = typeof maxDiffs === 'number' ? offset + maxDiffs : hunks.length;
    const diffs = hunks.slice(offset, end);
    return {
      diffs,
      summary: summaryOf(diff.edits),
      paging: { diffs: diffs.length, offset: end < hunks.length ? end : null },
    };
  },
);

const archiveRoute = routeWith(
  'GET /reviews/:id/archive',
  {
    summary: "Download a review's files, once they are packed",
    params: IdParams,
    query: z.object({ version: blankable(Id) }),
  },
  async (ctx, { params, query }, { response }) => {
    const review = await loadReview(ctx, params.id);
    const { base, commit } = versionOf(review, query.version);
    const subject = { depot: review.depot, base, commit, filename: `review-${review.id}.zip` };
    const { archive, isNew } = await archiveChanged(ctx, subject);
    if (archive.success) return archiveFile(ctx, archive.digest);
    response.status(isNew ? 201 : 202);
    return { archive: presentArchive(archive) };
  },
);

export const fileRoutes = [{ ...diffRoute, takes: asksForDiff }, archiveRoute];
