import type { Filter } from 'mongodb';
import type {
  Ambiguity,
  Change,
  ChangeFilter,
} from '../../../../models/contracts/repositories/changes.ts';
import { MAX_PAGE, PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { findAccount } from '../../../access/auth-cache.ts';
import { authorize } from '../../../access/policy.ts';
import { inReadableDepots } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { projectChangeFilter } from './in-project.ts';
import { visibleChanges } from './queries.ts';
import { type ResolvedRange, resolveRange } from './range.ts';
import { openScope, type Scope } from './scope.ts';

const SCAN_BATCH = 500;

/** Up to this many commits are looked up by id. More are dense enough to be found by a scan. */
const MAX_LOOKED_UP = 2000;

type Query = Filter<Change>;

/** A database query, and `sift`, which keeps the rows that Git confirms. */
interface Selection {
  query: Query;
  sift?(changes: Change[]): Change[] | Promise<Change[]>;
  /** A costlier test, made only until the page is full. */
  keeps?(change: Change): Promise<boolean>;
}

const NOTHING: Selection = { query: { id: { $in: [] } } };

/** Each `$or` branch repeats the status, since the indexes are partial on it. */
async function madeBy(ctx: Context, user: string, status: Change['status']): Promise<Query> {
  const account = await findAccount(ctx.db, user);
  if (status === 'pending') return { shelvedBy: account?.id ?? user };
  const byAddress = (account?.emails ?? []).map((authorEmail) => ({ status, authorEmail }));
  return { $or: [{ status, authorName: user }, ...byAddress] };
}

function selectPending({ depot, within }: Scope, range: ResolvedRange): Selection {
  // A tag holds submitted changes only.
  if (range.firstCommit || range.lastCommit) return NOTHING;
  if (!within?.path) return { query: within ? { branch: within.branch } : {} };
  return {
    query: { branch: within.branch },
    async sift(changes: Change[]): Promise<Change[]> {
      const touches = await depot.touch(changes, within.path);
      return changes.filter((_, index) => touches[index]);
    },
  };
}

/**
 * A change records only the first branch that it reached, so Git decides whether it is on another.
 */
async function selectSubmitted(
  { depot, within }: Scope,
  { firstCommit, lastCommit }: ResolvedRange,
): Promise<Selection> {
  const onPath = within && (await depot.history(within.head, within.path));
  const tagged = lastCommit ? await depot.history(lastCommit) : null;
  const tooEarly = new Set(firstCommit ? await depot.history(firstCommit) : []);
  if (firstCommit) tooEarly.delete(firstCommit);

  const candidates = onPath ?? tagged;
  if (!candidates) {
    if (tooEarly.size === 0) return { query: {} };
    return { query: {}, sift: (changes) => changes.filter(({ commit }) => !tooEarly.has(commit)) };
  }
  const inTag = tagged && new Set(tagged);
  const commits = candidates.filter(
    (commit) => !tooEarly.has(commit) && (inTag?.has(commit) ?? true),
  );
  if (commits.length <= MAX_LOOKED_UP) return { query: { commit: { $in: commits } } };
  const wanted = new Set(commits);
  return { query: {}, sift: (changes) => changes.filter(({ commit }) => wanted.has(commit)) };
}

async function findPage(
  ctx: Context,
  { query, sift, keeps }: Selection,
  { after, max = PAGE_SIZE }: ChangeFilter,
): Promise<Change[]> {
  const size = Math.min(max, MAX_PAGE);
  const read = (below: number | undefined, limit: number): Promise<Change[]> =>
    ctx.db.changes.find(
      { ...query, ...(below && { id: { $lt: below } }) },
      { sort: { id: -1 }, limit },
    );
  const batchSize = sift || keeps ? SCAN_BATCH : size;

  const page: Change[] = [];
  let below = after;
  while (page.length < size) {
    const batch = await read(below, batchSize);
    for (const change of await visibleChanges(ctx, sift ? await sift(batch) : batch)) {
      if (page.length < size && (!keeps || (await keeps(change)))) page.push(change);
    }
    if (batch.length < batchSize) break;
    below = batch.at(-1)?.id;
  }
  return page;
}

async function isRemote(scope: Scope | null): Promise<boolean> {
  return scope?.within ? scope.depot.isInSubmodule(scope.within.head, scope.within.path) : false;
}

/** The changes under a depot path, newest first. */
export async function listChanges(
  ctx: Context,
  filter: ChangeFilter,
): Promise<{ changes: Change[]; remote: boolean; ambiguities?: Ambiguity[] }> {
  authorize(ctx.actor, 'site.view');
  const { status = 'submitted', user } = filter;
  const scope = await openScope(ctx, filter.path);
  const range = await resolveRange(scope, filter.range);

  const select = status === 'pending' ? selectPending : selectSubmitted;
  const { query, sift }: Selection = scope ? await select(scope, range) : { query: {} };
  const project =
    filter.project === undefined ? null : await projectChangeFilter(ctx, filter.project);
  const all = [
    query,
    status === 'pending' ? { cleanedUp: { $exists: false } } : {},
    project ? { depot: { $in: project.depots } } : {},
    inReadableDepots(ctx.actor),
    ...range.queries,
    user ? await madeBy(ctx, user, status) : {},
  ];
  const narrowed = { status, ...(scope && { depot: scope.info.name }), $and: all };

  const changes = await findPage(ctx, { query: narrowed, sift, keeps: project?.keeps }, filter);
  const remote = changes.length === 0 && (await isRemote(scope));
  const { ambiguities } = range;
  return { changes, remote, ...(ambiguities.length > 0 && { ambiguities }) };
}
