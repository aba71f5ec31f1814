import type {
  Comparison,
  ComparisonQuery,
  Side,
} from '../../../../models/contracts/repositories/changes.ts';
import { PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import type { OpenDepot } from '../depots/index.ts';
import { presentFiles } from '../diffs/index.ts';
import { presentChanges } from './queries.ts';

/** Only a page of changes is listed, so older commits than these need no look-up. */
const COMMITS_LOOKED_UP = 1000;

export async function findSide({ info, depot }: OpenDepot, given: string): Promise<Side> {
  const head = (await depot.branches()).get(given);
  if (head) return { kind: 'branch', name: given, commit: head };

  const name = given.replace(/^@/, '');
  const commit = (await depot.tags()).get(name);
  if (commit && (await depot.isCommit(commit))) return { kind: 'tag', name, commit };
  throw new NotFound(`No commit of the depot ${info.name} has the branch or tag ${name}.`);
}

export async function compare(
  ctx: Context,
  open: OpenDepot,
  query: ComparisonQuery,
): Promise<Comparison> {
  const { info, depot } = open;
  const base = await findSide(open, query.base ?? info.defaultBranch);
  const head = await findSide(open, query.head ?? info.defaultBranch);
  const ancestor = (await depot.mergeBase(head.commit, base.commit))?.commit ?? null;
  const files = await depot.changedFiles(ancestor ?? base.commit, head.commit);

  const shared = new Set(await depot.history(base.commit));
  const commits = (await depot.history(head.commit)).filter((commit) => !shared.has(commit));
  const changes = await ctx.db.changes.find(
    { depot: info.name, status: 'submitted', commit: { $in: commits.slice(0, COMMITS_LOOKED_UP) } },
    { sort: { id: -1 }, limit: PAGE_SIZE },
  );
  return {
    ...presentFiles(ctx, { depot: info.name, branch: head.name }, files, query.max),
    base,
    head,
    ancestor,
    count: commits.length,
    changes: await presentChanges(ctx, changes),
  };
}
