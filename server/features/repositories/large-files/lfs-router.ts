import { type Request, type RequestHandler, type Response, Router } from 'express';
import { IdParams } from '../../../../models/contracts/primitives.ts';
import { signedIn } from '../../../access/policy.ts';
import { publicUrl } from '../../../core/address.ts';
import { type App, type Context, contextFor } from '../../../core/context.ts';
import { NotFound, type Refusal } from '../../../core/errors.ts';
import { parse } from '../../../core/parse.ts';
import { LFS_MEDIA_TYPE } from '../../../depot/large-files.ts';
import { sendStoredFile } from '../../../http/api-router.ts';
import { bodyReader } from '../../../http/body.ts';
import { checkOrigin, identifyCaller } from '../../../http/caller.ts';
import { answerFailures } from '../../../http/failures.ts';
import { StoredFile } from '../../../http/route.ts';
import type { WriteLimit } from '../../../http/write-limit.ts';
import { openDepot, openDepotForWriting } from '../depots/index.ts';
import { AlreadyLocked, lockFile, pageOfLocks, unlockFile } from './locks.ts';
import {
  BatchRequest,
  LockQuery,
  NamedObject,
  NewLock,
  OidParams,
  presentLock,
  Unlock,
} from './protocol.ts';
import { actorForTicket, isLfsTicket } from './tickets.ts';
import { answerBatch, asSeenBy, checkStored, missingObject } from './transfers.ts';

interface Call {
  ctx: Context;
  depot: string;
  request: Request;
  response: Response;
  /** Only a POST has one. An upload is read as a stream. */
  body: unknown;
}

/** Without a public address, the client's own is used: its credentials are for that host alone. */
function endpointOf({ ctx: { app }, depot, request }: Call): string {
  const isKnown = app.settings.url !== undefined || !request.host;
  const root = isKnown ? publicUrl(app.settings) : `${request.protocol}://${request.host}`;
  return `${root}/git/${encodeURIComponent(depot)}.git/info/lfs`;
}

function batch(call: Call): Promise<object> {
  const { authorization } = call.request.headers;
  const header = isLfsTicket(authorization) ? { Authorization: authorization } : undefined;
  const asked = { ...parse(BatchRequest, call.body), endpoint: endpointOf(call), header };
  return answerBatch(call.ctx, call.depot, asked);
}

async function download({ ctx, depot, request, response }: Call): Promise<null> {
  const open = await openDepot(ctx, depot);
  const { oid } = parse(OidParams, request.params);
  const { largeFiles } = open.depot;
  const { hidden } = await asSeenBy(ctx, open, [oid]);
  if (hidden.has(oid) || (await largeFiles.sizeOf(oid)) === null) throw missingObject(open, oid);
  await sendStoredFile(response, new StoredFile(oid, largeFiles.pathOf(oid), null));
  return null;
}

async function upload({ ctx, depot, request }: Call): Promise<object> {
  const open = await openDepotForWriting(ctx, depot);
  const { oid } = parse(OidParams, request.params);
  const size = Number(request.get('Content-Length') ?? 0);
  open.depot.largeFiles.checkSize(size);
  await ctx.app.disks.checkRoom('Git LFS uploads', size);
  // A refusal halfway must leave the connection open, or the client would not receive it.
  const bytes = request.iterator({ destroyOnReturn: false });
  await open.depot.largeFiles.store(oid, ctx.app.disks.metered('Git LFS uploads', bytes));
  await open.depot.largeFiles.noteSender(oid, signedIn(ctx.actor));
  return {};
}

async function verify({ ctx, depot, body }: Call): Promise<object> {
  const open = await openDepotForWriting(ctx, depot);
  const file = parse(NamedObject, body);
  await checkStored(await asSeenBy(ctx, open, [file.oid]), file);
  return {};
}

async function searchLocks({ ctx, depot, request }: Call): Promise<object> {
  const { locks, next } = await pageOfLocks(ctx, depot, parse(LockQuery, request.query));
  return { locks: locks.map(presentLock), next_cursor: next };
}

async function verifyLocks({ ctx, depot, body }: Call): Promise<object> {
  await openDepotForWriting(ctx, depot);
  const { locks, next } = await pageOfLocks(ctx, depot, parse(LockQuery, body));
  return {
    ours: locks.filter(({ user }) => user === ctx.actor.id).map(presentLock),
    theirs: locks.filter(({ user }) => user !== ctx.actor.id).map(presentLock),
    next_cursor: next,
  };
}

async function lock({ ctx, depot, body, response }: Call): Promise<object> {
  const made = await lockFile(ctx, depot, parse(NewLock, body).path);
  response.status(201);
  return { lock: presentLock(made) };
}

async function unlock({ ctx, depot, body, request }: Call): Promise<object> {
  const asked = { ...parse(IdParams, request.params), ...parse(Unlock, body) };
  return { lock: presentLock(await unlockFile(ctx, depot, asked)) };
}

function sendRefusal(response: Response, refusal: Refusal): void {
  // Git LFS has its own header for this, so that a browser shows no password prompt.
  if (refusal.status === 401) response.set('LFS-Authenticate', 'Basic realm="Waggle"');
  const held = refusal instanceof AlreadyLocked ? presentLock(refusal.lock) : undefined;
  response.req.resume();
  response.type(LFS_MEDIA_TYPE).json({ message: refusal.message, lock: held });
}

/** Git LFS's API, to be mounted at a path with a `:depot`. */
export function lfsRouter(app: App, limitWrites: WriteLimit): Router {
  const readBody = bodyReader(app.settings.limits);

  /** `answer` gives null if it has replied by itself. */
  function serve(answer: (call: Call) => Promise<object | null>): RequestHandler {
    return async (request, response) => {
      checkOrigin(app, request);
      const { authorization } = request.headers;
      const actor = isLfsTicket(authorization)
        ? await actorForTicket(app, authorization)
        : (await identifyCaller(app, request)).actor;
      const ctx = contextFor(app, actor);
      const depot = String(request.params.depot).replace(/\.git$/, '');
      const body = request.method === 'POST' ? await readBody(request, response) : undefined;
      response.set('Cache-Control', 'no-store');
      const reply = await answer({ ctx, depot, request, response, body });
      if (reply) response.type(LFS_MEDIA_TYPE).json(reply);
    };
  }

  function serveWrite(answer: (call: Call) => Promise<object>): RequestHandler {
    return serve(async (call) => {
      await limitWrites(signedIn(call.ctx.actor), call.response);
      return answer(call);
    });
  }

  return Router({ mergeParams: true })
    .post('/objects/batch', serve(batch))
    .get('/objects/:oid', serve(download))
    .put('/objects/:oid', serveWrite(upload))
    .post('/verify', serve(verify))
    .get('/locks', serve(searchLocks))
    .post('/locks', serveWrite(lock))
    .post('/locks/verify', serve(verifyLocks))
    .post('/locks/:id/unlock', serveWrite(unlock))
    .use((request) => {
      throw new NotFound(`Git LFS has no call ${request.method} ${request.path}.`);
    })
    .use(answerFailures(app.log, sendRefusal));
}
