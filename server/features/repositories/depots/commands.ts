import { homedir } from 'node:os';
import type {
  DepotEdit,
  DepotInfo,
  NewDepot,
} from '../../../../models/contracts/repositories/depots.ts';
import {
  usualRuleFor,
  withDefaultBranch,
} from '../../../../models/rules/repositories/branch-rules.ts';
import {
  chooseDefaultBranch,
  needsCredentials,
  type Remote,
  remoteAt,
  withoutCredentials,
} from '../../../../models/rules/repositories/depots.ts';
import { changeDirectory, transactOnDirectory } from '../../../access/directory.ts';
import { authorize } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { invalidField, NotFound } from '../../../core/errors.ts';
import { withLease } from '../../../core/lease.ts';
import { transact } from '../../../core/transact.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { accessAfter, differInAccess, OPEN_ACCESS, updateDepot } from './access.ts';
import { openDepot } from './queries.ts';
import { sealSignIn } from './sign-ins.ts';
import { withDepotLease } from './writer.ts';

/** A path as a file manager copies it, or as a shell would read it. */
function tidySource(source: string): string {
  return source.replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=\/)/, homedir);
}

function findNamesake(ctx: Context, name: string): Promise<DepotInfo | null> {
  return ctx.db.depots.findOne({ name }, { ignoreCase: true });
}

function isInDirectory(depot: DepotInfo): boolean {
  return depot.rules !== undefined || differInAccess(OPEN_ACCESS, depot);
}

interface Created {
  depot: DepotInfo;
  task: string | null;
}

/** Creates an empty depot, or starts an import and also returns its task. */
export function createDepot(ctx: Context, { source, ...input }: NewDepot): Promise<Created> {
  return addDepot(ctx, input, source === undefined ? null : remoteAt(tidySource(source)));
}

/**
 * A depot whose source takes credentials starts closed to visitors. `alongside` runs in the same
 * transaction.
 */
export async function addDepot(
  ctx: Context,
  { name, needsReview, ...wanted }: Omit<NewDepot, 'source'>,
  source: Remote | null,
  alongside?: (tx: Transaction) => Promise<void>,
): Promise<Created> {
  authorize(ctx.actor, 'depot.manage');
  if (source) await ctx.app.disks.checkRoom('imports');
  const requireLogin = source !== null && needsCredentials(source);
  const depot: DepotInfo = {
    name,
    status: source ? 'importing' : 'ready',
    archived: false,
    defaultBranch: 'main',
    protectedBranches: null,
    ...(needsReview && { rules: [usualRuleFor('main')], guardsDefault: true }),
    ...(await accessAfter(ctx, { ...OPEN_ACCESS, requireLogin }, wanted)),
    source: source && withoutCredentials(source.url),
    progress: source ? { phase: 'waiting', percent: 0 } : null,
    error: null,
    created: now(),
  };
  if (!source && !(await findNamesake(ctx, name))) {
    // Git fails if two make the same repository at once, as after a double click.
    await withLease(ctx.db, `new depot ${name}`, () => ctx.app.depots.create(name));
  }
  const signIn = await sealSignIn(ctx.app, name, source?.signIn ?? null);

  return transact(ctx, async (tx) => {
    if (await findNamesake(tx, depot.name)) throw invalidField('name', 'That name is taken.');
    await tx.db.depots.insert(depot);
    if (isInDirectory(depot)) await changeDirectory(tx);
    await tx.record({ type: 'depot.added', data: { depot } });
    await alongside?.(tx);
    const task =
      source && (await enqueue(tx, 'depot.import', { depot: name, source: source.url, signIn }));
    return { depot, task };
  });
}

/** Stores changes to a depot's record. The caller has checked the right to. */
export async function storeDepot(
  tx: Transaction,
  name: string,
  changes: Partial<DepotInfo>,
): Promise<DepotInfo> {
  const depot = await tx.db.depots.update({ name }, { $set: changes });
  if (!depot) throw new NotFound(`There is no depot ${name}.`);
  if (changes.rules) {
    await changeDirectory(tx);
    await tx.record({ type: 'rules.changed', data: { depot: name } });
  }
  await tx.record({ type: 'depot.updated', data: { depot } });
  return depot;
}

/** The same, in a transaction of its own. */
export function saveDepot(
  ctx: Context,
  name: string,
  changes: Partial<DepotInfo>,
): Promise<DepotInfo> {
  return transact(ctx, (tx) => storeDepot(tx, name, changes));
}

export async function editDepot(ctx: Context, name: string, edit: DepotEdit): Promise<DepotInfo> {
  authorize(ctx.actor, 'depot.manage');
  const { info, depot } = await openDepot(ctx, name);
  // A wrong name is refused before Git is touched.
  await accessAfter(ctx, info, edit);

  return withDepotLease(ctx, info.name, async () => {
    const { defaultBranch } = edit;
    if (defaultBranch !== undefined && defaultBranch !== info.defaultBranch) {
      if (!(await depot.branches()).has(defaultBranch)) {
        throw invalidField('defaultBranch', `There is no branch ${defaultBranch}.`);
      }
      await depot.setDefaultBranch(defaultBranch);
    }
    return transactOnDirectory(ctx, (tx) => updateDepot(tx, info.name, edit));
  });
}

/** An empty depot's default branch is a guess, so its first push decides it. */
export async function adoptDefaultBranch(ctx: Context, name: string): Promise<DepotInfo> {
  const { info, depot } = await openDepot(ctx, name);
  const branches = [...(await depot.branches()).keys()];
  const defaultBranch = chooseDefaultBranch(info.defaultBranch, branches);
  if (defaultBranch === info.defaultBranch) return info;
  await depot.setDefaultBranch(defaultBranch);
  return saveDepot(ctx, name, withDefaultBranch(info, defaultBranch));
}

export function deleteDepot(ctx: Context, depot: DepotInfo): Promise<void> {
  return transact(ctx, async (tx) => {
    await tx.db.depots.delete({ name: depot.name });
    await tx.record({ type: 'depot.removed', data: { depot } });
    if (isInDirectory(depot)) await changeDirectory(tx);
  });
}
