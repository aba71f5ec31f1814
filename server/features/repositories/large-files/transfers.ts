import type { LargeFile } from '../../../../models/rules/repositories/lfs-pointer.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, NotFound, Refusal, TooLarge, Unprocessable } from '../../../core/errors.ts';
import { type OpenDepot, openDepot, openDepotForWriting } from '../depots/index.ts';
import { largeFilesHiddenFrom } from '../reachability/index.ts';
import { type BatchReply, type BatchRequest, NamedObject, type ObjectAnswer } from './protocol.ts';

/** git-lfs asks about 100 at a time. */
const MAX_BATCH = 1000;

export function missingObject({ info }: OpenDepot, oid: string): NotFound {
  return new NotFound(`The depot ${info.name} has no Git LFS object ${oid}.`);
}

/** A depot as one caller sees it. */
interface SeenDepot extends OpenDepot {
  /** Those of the objects in question that count as missing. */
  hidden: ReadonlySet<string>;
}

export async function asSeenBy(
  ctx: Context,
  open: OpenDepot,
  oids: readonly string[],
): Promise<SeenDepot> {
  return { ...open, hidden: await largeFilesHiddenFrom(ctx, open.info.name, oids) };
}

async function isStored({ depot, hidden }: SeenDepot, { oid, size }: LargeFile): Promise<boolean> {
  const stored = hidden.has(oid) ? null : await depot.largeFiles.sizeOf(oid);
  if (stored !== null && stored !== size) {
    throw new Unprocessable(`The object ${oid} has ${stored} bytes, not ${size}.`);
  }
  return stored !== null;
}

export async function checkStored(open: SeenDepot, file: LargeFile): Promise<void> {
  if (!(await isStored(open, file))) throw missingObject(open, file.oid);
}

interface Batch extends BatchRequest {
  /** The address of the depot's LFS API. */
  endpoint: string;
  /** For a client that has no credentials of its own to send there. */
  header?: Record<string, string>;
}

async function planTransfer(
  { app }: Context,
  open: SeenDepot,
  { operation, hash_algo = 'sha256', endpoint, header }: Batch,
  file: LargeFile,
): Promise<ObjectAnswer> {
  if (hash_algo !== 'sha256') throw new Conflict('Objects here are named by SHA-256.');
  if (!NamedObject.safeParse(file).success) {
    throw new Unprocessable('An object needs a SHA-256 in lower case, and a size in bytes.');
  }
  // From an address of this shape, git-lfs knows to send the depot's credentials.
  const href = `${endpoint}/objects/${file.oid}`;
  if (operation === 'download') {
    await checkStored(open, file);
    return { actions: { download: { href, header } } };
  }
  if (await isStored(open, file)) return {};
  open.depot.largeFiles.checkSize(file.size);
  await app.disks.checkRoom('Git LFS uploads', file.size);
  return { actions: { upload: { href, header }, verify: { href: `${endpoint}/verify`, header } } };
}

function asObjectError(error: unknown): ObjectAnswer {
  if (!(error instanceof Refusal)) throw error;
  return { error: { code: error.status, message: error.message } };
}

/** Tells a client where to get or put each object, or why it cannot. */
export async function answerBatch(ctx: Context, depot: string, batch: Batch): Promise<BatchReply> {
  const open = await (batch.operation === 'upload' ? openDepotForWriting : openDepot)(ctx, depot);
  if (batch.objects.length > MAX_BATCH) {
    throw new TooLarge(`The limit for one batch is ${MAX_BATCH} objects.`);
  }
  if (batch.transfers?.length && !batch.transfers.includes('basic')) {
    throw new Unprocessable('Only the basic transfer is served here.');
  }
  const named = batch.objects.filter((file) => NamedObject.safeParse(file).success);
  const seen = await asSeenBy(
    ctx,
    open,
    named.map(({ oid }) => oid),
  );
  const answers = batch.objects.map(async (file) => ({
    ...file,
    ...(await planTransfer(ctx, seen, batch, file).catch(asObjectError)),
  }));
  return { transfer: 'basic', hash_algo: 'sha256', objects: await Promise.all(answers) };
}
