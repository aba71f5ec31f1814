import type { FileDiff, FileEntry } from '../../../models/contracts/diffs.ts';
import { namesIn } from '../../../models/rules/path-scope.ts';
import type { Context } from '../../core/context.ts';
import { invalidField, NotFound } from '../../core/errors.ts';
import { openDepot } from '../depots/index.ts';
import { contentsOf, loadFileDiff } from '../diffs/index.ts';
import { listChanges } from './listing.ts';
import { loadChange } from './queries.ts';
import { openScope } from './scope.ts';

/** A depot path, then `@=12` for that change's own files, `@12`, `#3` or `#head`. */
const FILE_SPEC =
  /^(?<file>.+?)(?:@=(?<own>\d{1,15})|@(?<upTo>\d{1,15})|#(?<rev>\d{1,15}|head))?$/s;

async function entryAt(ctx: Context, spec: string): Promise<FileEntry | null> {
  const { file = '', own, upTo, rev = 'head' } = FILE_SPEC.exec(spec)?.groups ?? {};
  const scope = await openScope(ctx, file);
  if (!scope?.within?.path) return null;
  const { depot, info, within } = scope;

  let commit: string | undefined = within.head;
  if (own) {
    const change = await loadChange(ctx, Number(own));
    commit = change.depot === info.name ? change.commit : undefined;
  } else if (upTo) {
    const { changes } = await listChanges(ctx, { path: file, range: `@${upTo}`, max: 1 });
    commit = changes[0]?.commit;
  } else if (rev !== 'head') {
    commit = (await depot.history(within.head, within.path)).toReversed()[Number(rev) - 1];
  }
  return commit ? depot.fileAt(commit, within.path) : null;
}

async function sideAt(ctx: Context, spec: string | undefined): Promise<FileEntry | null> {
  if (spec === undefined) return null;
  const entry = await entryAt(ctx, spec);
  if (!entry) throw new NotFound(`There is no file ${spec}.`);
  return entry;
}

/** The diff between two revisions, each a depot path with its revision. An add has no `left`. */
export async function diffOfRevisions(
  ctx: Context,
  { left, right, ignoreWs }: { left?: string; right?: string; ignoreWs?: boolean },
): Promise<FileDiff> {
  const [name, other = name] = [left, right].flatMap((spec) => namesIn(spec ?? '').slice(0, 1));
  if (name === undefined) throw invalidField('right', 'Name a file on at least one side.');
  if (other !== name) throw invalidField('right', 'Must be in the same depot as left.');

  const { depot } = await openDepot(ctx, name);
  const sides = { left: await sideAt(ctx, left), right: await sideAt(ctx, right) };
  return loadFileDiff(ctx, depot, contentsOf(sides), ignoreWs);
}
