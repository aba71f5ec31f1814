import type { Context } from '../../core/context.ts';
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
