import type { MirrorEdit, NewMirror } from '../../../../models/contracts/landing/mirrors.ts';
import type { StoredMirror } from '../../../../models/db/schemas/landing.ts';
import {
  DEFAULT_INTERVAL,
  isSshAddress,
  type Remote,
  remoteAt,
} from '../../../../models/rules/repositories/depots.ts';
import { authorize } from '../../../access/policy.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { invalidField, Refusal } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import type { Depot } from '../../../depot/depot.ts';
import { type ServerKey, serverKey } from '../../people/index.ts';
import {
  addDepot,
  insertMirror,
  openDepotForWriting,
  openSignIn,
  requestFetch,
  sealSignIn,
  signInByKey,
  updateDepot,
  updateMirror,
  withDepotLease,
} from '../../repositories/index.ts';
import { checkNotEmptied, lossesAmong } from './record.ts';

const NAMES_SHOWN = 5;

type Choices = Pick<StoredMirror, 'url' | 'username' | 'signIn' | 'interval' | 'due'>;

function asUrlProblem(error: unknown): never {
  throw error instanceof Refusal ? invalidField('url', error.message) : error;
}

/** Hosts want a key of its own for each repository. */
export function deployKeyOf(ctx: Context, depot: string): Promise<ServerKey> {
  authorize(ctx.actor, 'depot.manage');
  return serverKey(ctx.app, `mirror ${depot}`);
}

/** The fields win over credentials in the address. A stored password never goes to another host. */
async function remoteFor(
  ctx: Context,
  depot: string,
  edit: MirrorEdit,
  current: StoredMirror | null,
): Promise<Remote & { isKept?: true }> {
  if (isSshAddress(edit.url)) {
    const signIn = signInByKey(ctx.app, (await deployKeyOf(ctx, depot)).secret);
    return { url: edit.url, signIn, ...(current && isSshAddress(current.url) && { isKept: true }) };
  }
  const { url, signIn: typed } = remoteAt(new URL(edit.url).href);
  const username = edit.username ?? typed?.username ?? '';
  const password = edit.password ?? typed?.password ?? '';
  const isSameHost = current && new URL(current.url).origin === new URL(url).origin;
  if (!password && isSameHost && username === current.username) {
    return { url, signIn: await openSignIn(ctx.app, current.depot, current.signIn), isKept: true };
  }
  if (password && !username) throw invalidField('username', 'Is needed with a password.');
  if (/\p{Cc}/u.test(username + password))
    throw invalidField('url', 'Must be a single line of text.');
  return { url, signIn: username ? { username, password } : null };
}

async function checkUpstream(ctx: Context, depot: string, remote: Remote): Promise<void> {
  const own = [
    new URL(`${publicUrl(ctx.app.settings)}/git/${depot}`).href,
    `${ctx.app.sshAddress}/${depot}`,
  ];
  if (own.includes(remote.url.replace(/(\.git)?\/*$/, ''))) {
    throw invalidField('url', 'A depot cannot mirror itself.');
  }
  await ctx.app.depots.checkRemote(remote).catch(asUrlProblem);
}

async function choicesFor(
  ctx: Context,
  depot: string,
  { url, signIn }: Remote,
  interval: number,
): Promise<Choices> {
  return {
    url,
    // Without a password, the user name is a token.
    username: signIn?.password ? signIn.username : '',
    signIn: await sealSignIn(ctx.app, depot, signIn),
    interval,
    due: new Date(),
  };
}

function addMirror(tx: Transaction, depot: string, choices: Choices): Promise<void> {
  const state = { fetched: null, problem: null, rejection: null, rewrites: [], largeFilesAt: [] };
  return insertMirror(tx, { depot, ...choices, ...state, hook: null });
}

/** Imports the upstream into a new depot, which then follows it. */
export async function createMirror(ctx: Context, input: NewMirror): Promise<void> {
  authorize(ctx.actor, 'depot.manage');
  const { name, interval = DEFAULT_INTERVAL } = input;
  const remote = await remoteFor(ctx, name, input, null);
  await checkUpstream(ctx, name, remote);
  const choices = await choicesFor(ctx, name, remote, interval);
  await addDepot(ctx, input, remote, (tx) => addMirror(tx, name, choices));
}

async function checkNothingIsLost(depot: Depot, remote: Remote, overwrite = false): Promise<void> {
  const upstream = depot.upstream(remote);
  const moves = await upstream.differences().catch(asUrlProblem);
  await checkNotEmptied(depot, remote.url, moves).catch(asUrlProblem);
  if (overwrite) return;

  await upstream.download(moves.filter(({ from }) => from !== null)).catch(asUrlProblem);
  const names = (await lossesAmong(depot, moves)).map(({ pointer }) => pointer.name);
  if (names.length === 0) return;
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  throw invalidField(
    'overwrite',
    `The upstream lacks what this depot has in ${names.slice(0, NAMES_SHOWN).join(', ')}${more}. Push that there first, or choose to overwrite.`,
  );
}

/** Makes a depot a mirror, or changes the upstream of one. The first fetch follows by itself. */
export async function setMirror(ctx: Context, name: string, edit: MirrorEdit): Promise<void> {
  authorize(ctx.actor, 'depot.manage');
  const { info, depot } = await openDepotForWriting(ctx, name);
  const current = await ctx.db.mirrors.findOne({ depot: info.name });
  const remote = await remoteFor(ctx, info.name, edit, current);
  await checkUpstream(ctx, info.name, remote);

  const interval = edit.interval ?? current?.interval ?? DEFAULT_INTERVAL;
  const choices = await choicesFor(ctx, info.name, remote, interval);
  // Encrypting anew would look like a new password in the audit log.
  if (current && remote.isKept) choices.signIn = current.signIn;
  const isNewUpstream = remote.url !== current?.url;
  const gainsCredentials = remote.signIn !== null && (isNewUpstream || !current?.signIn);

  async function save(): Promise<void> {
    if (isNewUpstream) await checkNothingIsLost(depot, remote, edit.overwrite);
    const $set = { ...choices, problem: null, ...(isNewUpstream && { largeFilesAt: [] }) };
    await transact(ctx, async (tx) => {
      // Close the depot before the first fetch brings in content that took credentials to read.
      if (gainsCredentials) await updateDepot(tx, info.name, { requireLogin: true });
      if (!(await updateMirror(tx, info.name, { $set }))) await addMirror(tx, info.name, choices);
    });
  }
  // No lease for an existing mirror: its holder may be waiting on the very upstream being fixed.
  await (current ? save() : withDepotLease(ctx, info.name, save));
  await requestFetch(ctx.app, info.name);
}
