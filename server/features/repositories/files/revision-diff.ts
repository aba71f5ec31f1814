import type { FileDiff, FileEntry } from '../../../../models/contracts/repositories/diffs.ts';
import { namesIn } from '../../../../models/rules/repositories/path-scope.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField, NotFound } from '../../../core/errors.ts';
import { openDepot } from '../depots/index.ts';
import { contentsOf, loadFileDiff } from '../diffs/index.ts';
import { locate } from './locate.ts';

/** A depot path, then `@=12` for that change's own files, `@12`, `#3` or `#head`. */
const FILE_SPEC = /^(?<path>.+?)(?<v>(?:@=?|#)\d{1,15}|#head)?$/s;

async function sideAt(
  ctx: Context,
  spec: string | undefined,
  mayLack = false,
): Promise<FileEntry | null> {
  if (spec === undefined) return null;
  const { path, v } = FILE_SPEC.exec(spec)?.groups ?? {};
  const at = await locate(ctx, { path, v });
  const entry = await at.store.fileAt(at.commit, at.path);
  if (!entry && !mayLack) throw new NotFound(`There is no file ${spec}.`);
  return entry;
}

interface Sides {
  left?: string;
  right?: string;
  ignoreWs?: boolean;
  /** A side whose revision has no such file counts as left out. */
  mayLack?: boolean;
}

/** The diff between two revisions, each a depot path with its revision. An add has no `left`. */
export async function diffOfRevisions(
  ctx: Context,
  { left, right, ignoreWs, mayLack }: Sides,
): Promise<FileDiff> {
  const [name, other = name] = [left, right].flatMap((spec) => namesIn(spec ?? '').slice(0, 1));
  if (name === undefined) throw invalidField('right', 'Name a file on at least one side.');
  if (other !== name) throw invalidField('right', 'Must be in the same depot as left.');

  const { depot } = await openDepot(ctx, name);
  const sides = {
    left: await sideAt(ctx, left, mayLack),
    right: await sideAt(ctx, right, mayLack),
  };
  if (!sides.left && !sides.right) throw new NotFound(`There is no file ${right ?? left}.`);
  return loadFileDiff(ctx, depot, contentsOf(sides), ignoreWs);
}
