import { randomUUID } from 'node:crypto';
import type {
  ImportReport,
  NewHostImport,
} from '../../../../models/contracts/admin/host-imports.ts';
import type { CallReply } from '../../../../models/contracts/calls.ts';
import type { DepotInfo } from '../../../../models/contracts/repositories/depots.ts';
import { findAccount } from '../../../access/auth-cache.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { invalidField, NotFound, Outage, Refusal } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { addDepot, loadDepot, storeDepot } from '../../repositories/index.ts';
import { TokenRefused } from './hosts/host-api.ts';
import { findItem, pullKey, REMARK_KEY } from './items.ts';
import { hostFor, remoteFor } from './run.ts';
import { tokenPurpose } from './task.ts';

async function accountsIn(
  ctx: Context,
  named: Record<string, string> = {},
): Promise<[string, string][]> {
  const accounts: [string, string][] = [];
  for (const [login, name] of Object.entries(named)) {
    const account = await findAccount(ctx.db, name);
    if (!account) throw invalidField('accounts', `There is no account ${name}.`);
    accounts.push([login.toLowerCase(), account.id]);
  }
  return accounts;
}

/** A depot that holds something else must not be given these branches. */
async function checkIsCopy(
  ctx: Context,
  { name, source, pulls }: DepotInfo,
  url: string,
): Promise<void> {
  const mirror = await ctx.db.mirrors.findOne({ depot: name });
  const origins = pulls ? [pulls.url] : [source, mirror?.url];
  const isCopy = origins.some(
    (one) => one?.replace(/(\.git)?\/*$/, '').toLowerCase() === url.toLowerCase(),
  );
  if (!isCopy)
    throw invalidField('name', `${name} is taken, by a depot that did not come from ${url}.`);
}

/** Asks the host first, so that a mistake leaves nothing behind. A run that is under way is replaced. */
export async function startImport(
  ctx: Context,
  { url, kind, token, accounts: named, ...wanted }: NewHostImport,
): Promise<void> {
  authorize(ctx.actor, 'depot.manage');
  authorize(ctx.actor, 'user.create', 'user');
  const { name: depot } = wanted;
  const accounts = await accountsIn(ctx, named);
  const existing = await ctx.db.depots.findOne({ name: depot });
  if (existing) await checkIsCopy(ctx, existing, url);
  const connection = { app: ctx.app, url, token: token ?? null };
  await hostFor(kind, connection)
    .check()
    .catch((error: unknown) => {
      throw error instanceof Refusal || error instanceof Outage
        ? invalidField(error instanceof TokenRefused ? 'token' : 'url', error.message)
        : error;
    });

  const sealed = token ? await ctx.app.secrets.seal(tokenPurpose(depot), token) : null;
  async function begin(tx: Transaction): Promise<void> {
    const progress = { run: randomUUID(), kind, url, page: 1, done: 0 };
    await storeDepot(tx, depot, {
      pulls: { ...progress, status: 'running', resumes: null, problem: null },
    });
    await enqueue(tx, 'host.import', { ...progress, depot, token: sealed, accounts });
    await tx.record({ type: 'import.started', data: { depot, url } });
  }
  await (existing ? transact(ctx, begin) : addDepot(ctx, wanted, remoteFor(connection), begin));
}

export async function reportOn(ctx: Context, name: string): Promise<ImportReport> {
  authorize(ctx.actor, 'depot.manage');
  const { pulls, name: scope } = await loadDepot(ctx, name);
  if (!pulls) throw new NotFound(`No pull requests were imported into ${scope}.`);
  const items = ctx.db.importedItems;
  const lacking = await items.find({ scope, 'omissions.0': { $exists: true } });
  const omissions = lacking.flatMap(({ key, omissions: texts = [] }) =>
    texts.map((text) => ({ pull: Number(key.split(' ')[1]) || null, text })),
  );
  return {
    ...pulls,
    reviews: await items.count({ scope, key: /^pull /, id: { $exists: true } }),
    comments: await items.count({ scope, key: REMARK_KEY }),
    omissions: omissions.sort((one, other) => (one.pull ?? 0) - (other.pull ?? 0)),
  };
}

/** A number that is no review here, or none that the caller may see, leads to the host. */
export async function findPull(
  ctx: Context,
  name: string,
  number: number,
): Promise<CallReply<'GET /depots/:name/pulls/:number'>> {
  authorize(ctx.actor, 'depot.read', { depot: name });
  const { pulls, name: scope } = await loadDepot(ctx, name);
  const id = pulls && (await findItem(ctx, scope, pullKey(number)))?.id;
  const review = id ? await ctx.db.reviews.findOne({ id }) : null;
  if (review && can(ctx.actor, 'review.view', review)) return { review: review.id, url: null };
  return { review: null, url: pulls ? `${pulls.url}/issues/${number}` : null };
}
