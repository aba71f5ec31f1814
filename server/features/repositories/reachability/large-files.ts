import { parseLfsPointer } from '../../../../models/rules/repositories/lfs-pointer.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest } from '../../../core/errors.ts';
import { hidesWork, unseenObjects } from './objects.ts';

/**
 * Those of these stored large files to treat as missing: the caller sees no pointer to them, and
 * has not uploaded them. Knowing a file's hash is no proof of having it.
 */
export async function largeFilesHiddenFrom(
  ctx: Context,
  name: string,
  oids: readonly string[],
): Promise<Set<string>> {
  if (oids.length === 0 || !(await hidesWork(ctx, name))) return new Set();
  const depot = ctx.app.depots.open(name);
  const { id: user } = ctx.actor;
  const pointers = new Map<string, string[]>();
  for (const oid of oids) {
    const size = await depot.largeFiles.sizeOf(oid);
    if (size === null || (user !== null && depot.largeFiles.wasSentBy(oid, user))) continue;
    pointers.set(oid, depot.largeFiles.pointerIds({ oid, size }));
  }
  const unseen = await unseenObjects(ctx, name, [...pointers.values()].flat());
  const hidden = [...pointers].filter(([, ids]) => ids.every((id) => unseen.has(id)));
  return new Set(hidden.map(([oid]) => oid));
}

/**
 * Refuses a typed pointer to a large file that the caller cannot see, since it would give access to
 * it.
 */
export async function checkTypedPointers(
  ctx: Context,
  depot: string,
  files: Iterable<readonly [path: string, bytes: Buffer]>,
): Promise<void> {
  for (const [path, bytes] of files) {
    const oid = parseLfsPointer(bytes.toString())?.oid;
    if (!oid || !(await hidesWork(ctx, depot))) continue;
    const isStored = (await ctx.app.depots.open(depot).largeFiles.sizeOf(oid)) !== null;
    if (!isStored || (await largeFilesHiddenFrom(ctx, depot, [oid])).size > 0) {
      throw new BadRequest(`${path} points at a Git LFS object that the depot does not have.`);
    }
  }
}
