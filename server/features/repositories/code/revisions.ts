import type { Searched } from '../../../../models/contracts/repositories/code.ts';
import { COMMIT_PREFIX } from '../../../../models/contracts/repositories/commit-ids.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import type { Depot } from '../../../depot/depot.ts';
import { findSubmitted, visibleChanges } from '../changes/index.ts';
import { type OpenDepot, openDepot } from '../depots/index.ts';
import { hiddenObjects } from '../reachability/index.ts';

/** A commit that the caller may read. */
export interface OpenCommit {
  store: Depot;
  at: Searched;
}

async function byId(ctx: Context, depot: string, commit: string): Promise<Searched> {
  const pending = { depot, status: 'pending', lineage: commit, commit } as const;
  const change =
    (await findSubmitted(ctx, depot, commit)) ??
    (await visibleChanges(ctx, await ctx.db.changes.find(pending)))[0];
  return { depot, commit, branch: change?.branch ?? null, change: change?.id ?? null };
}

async function find(ctx: Context, open: OpenDepot, rev: string): Promise<Searched | null> {
  const { depot: store } = open;
  const depot = open.info.name;
  const head = (await store.branches()).get(rev);
  if (head) return { depot, commit: head, branch: rev, change: null };

  const tag = rev.replace(/^@/, '');
  const tagged = (await store.tags()).get(tag);
  if (tagged && (await store.isCommit(tagged))) {
    return { depot, commit: tagged, branch: `@${tag}`, change: null };
  }

  const named = COMMIT_PREFIX.test(rev) ? await store.browser.commitNamed(rev) : null;
  if (!named || (await hiddenObjects(ctx, depot, [named])).size > 0) return null;
  return byId(ctx, depot, named);
}

/** A commit that is hidden from the caller is refused as a missing one is. */
export async function openCommit(ctx: Context, name: string, rev?: string): Promise<OpenCommit> {
  const open = await openDepot(ctx, name);
  const { info, depot: store } = open;
  const asked = rev ?? info.defaultBranch;
  const found = await find(ctx, open, asked.replace(/\^$/, ''));
  if (found && !asked.endsWith('^')) return { store, at: found };

  const parent = found && (await store.browser.commitNamed(`${found.commit}^`));
  if (parent) return { store, at: await byId(ctx, info.name, parent) };
  throw new NotFound(`The depot ${info.name} has no branch, tag or commit ${asked}.`);
}
