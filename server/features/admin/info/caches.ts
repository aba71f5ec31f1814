// Only the directory stays stale after an edit by hand. Other caches expire, or are keyed by content.
import { isDeepStrictEqual } from 'node:util';
import { CacheContext, type CacheView } from '../../../../models/contracts/admin/info.ts';
import type { Directory } from '../../../../models/rules/people/directory.ts';
import { changeAccess, readDirectory, transactOnDirectory } from '../../../access/directory.ts';
import { authorize } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';

type Entries = ReadonlyMap<unknown, unknown>;

function memberships(directory: Directory): Entries {
  const members = new Set([...directory.groups.values()].flatMap(({ users }) => users));
  return new Map([...members].map((user) => [user, directory.groupsOf(user)]));
}

const ENTRIES: Record<CacheContext, (directory: Directory) => Entries> = {
  user: memberships,
  group: ({ groups }) => groups,
  project: ({ projects }) => projects,
  workflow: ({ workflows }) => workflows,
  test: ({ testDefinitions }) => testDefinitions,
  depot: ({ depots }) => depots,
};

function countDifferences(cached: Entries, stored: Entries): number {
  const keys = new Set([...cached.keys(), ...stored.keys()]);
  return [...keys].filter((key) => !isDeepStrictEqual(cached.get(key), stored.get(key))).length;
}

export async function listCaches({ actor, db }: Context): Promise<CacheView[]> {
  authorize(actor, 'site.manage');
  const checks = await db.cacheChecks.find({});
  return CacheContext.options.map((context) => {
    const check = checks.find(({ id }) => id === context);
    return {
      context,
      entries: ENTRIES[context](actor.directory).size,
      verified: check ? { time: check.time, stale: check.stale } : null,
    };
  });
}

/** Other processes' copies cannot be compared from here, so all are read anew in any case. */
export function verifyCaches(ctx: Context, only?: CacheContext): Promise<void> {
  authorize(ctx.actor, 'site.manage');
  return transactOnDirectory(ctx, async (tx) => {
    const stored = await readDirectory(tx.app, tx.db, '');
    for (const id of only ? [only] : CacheContext.options) {
      const stale = countDifferences(ENTRIES[id](tx.actor.directory), ENTRIES[id](stored));
      await tx.db.cacheChecks.update({ id }, { $set: { time: now(), stale } }, { upsert: true });
    }
    await changeAccess(tx);
  });
}
