import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type NextFunction, type Request, type Response, Router } from 'express';
import { authorize, signedIn } from '../access/policy.ts';
import { checkTokenWrites } from '../access/token-limits.ts';
import { basePath } from '../core/address.ts';
import { type App, contextFor } from '../core/context.ts';
import { hasCode, MethodNotAllowed, NotFound } from '../core/errors.ts';
import { giveWayToWrites } from '../core/give-way.ts';
import { parse } from '../core/parse.ts';
import { bodyReader, withRoomForText } from './body.ts';
import { type Caller, checkCsrf, checkOrigin, identifyCaller, requestKeyOf } from './caller.ts';
import type { Dialect } from './dialects.ts';
import { answerFailures, sendAsText } from './failures.ts';
import { sendJson } from './json.ts';
import {
  Download,
  inMatchingOrder,
  isNavigation,
  type Presentation,
  Redirect,
  type Route,
  StoredFile,
} from './route.ts';
import { normalizeBody } from './tolerance.ts';
import { answerRoute } from './turns.ts';
import { takesFile, withUpload } from './upload.ts';
import type { WriteLimit } from './write-limit.ts';

export interface Api {
  routes: readonly Route[];
  dialect: Dialect;
  /** Leave other requests to whatever comes next, for routes that share paths with pages. */
  sharesPaths?: boolean;
}

const METHOD_OVERRIDES = ['PATCH', 'PUT', 'DELETE'];

function overrideMethod(request: Request, _response: Response, next: NextFunction): void {
  const override = request.method === 'POST' ? request.query._method : undefined;
  if (override !== undefined) {
    const method = String(override).toUpperCase();
    if (!METHOD_OVERRIDES.includes(method)) {
      throw new MethodNotAllowed(`_method must be one of ${METHOD_OVERRIDES.join(', ')}.`);
    }
    request.method = method;
  }
  next();
}

function isWrite({ method, writes }: Route): boolean {
  return writes ?? method !== 'GET';
}

/** An uploaded or committed file must never run as a page of this site. */
function describeFile(response: Response, filename: string, shown?: Presentation): void {
  const disposition = String(response.attachment(filename).get('Content-Disposition'));
  response.type(shown?.type ?? 'application/octet-stream').set({
    'Content-Disposition': shown?.inline
      ? disposition.replace('attachment', 'inline')
      : disposition,
    'Content-Security-Policy': 'sandbox',
  });
}

async function sendDownload(response: Response, download: Download): Promise<void> {
  describeFile(response, download.filename, download.shown);
  if (download.size !== null) response.set('Content-Length', String(download.size));
  await pipeline(download.content, response);
}

/** Serves ranges too, which a video needs for seeking. */
export async function sendStoredFile(response: Response, file: StoredFile): Promise<void> {
  const type = file.mediaType;
  describeFile(response, file.filename, type ? { type, inline: true } : undefined);
  const error = await new Promise((resolve) =>
    response.sendFile(basename(file.path), { root: dirname(file.path) }, resolve),
  );
  if (!error || hasCode(error, 'ECONNABORTED')) return;
  throw hasCode(error, 'ENOENT') ? new NotFound('The file is not in the data folder.') : error;
}

/** Serves routes. Each request goes the same way: identify, guard, parse, handle, wrap. */
export function apiRouter(app: App, limitWrites: WriteLimit, api: Api): Router {
  const readBody = bodyReader(app.settings.limits);

  async function serve(route: Route, request: Request, response: Response): Promise<void> {
    const { contract } = route;
    const writes = isWrite(route);
    const caller = await identifyCaller(app, request);
    const { actor } = caller;

    if (!contract.open) authorize(actor, 'site.view');
    if (writes) checkOrigin(app, request);
    if (!writes || contract.open) return readAndAnswer(route, caller, request, response);

    const user = signedIn(actor);
    checkTokenWrites(actor, route.path);
    await app.writeCapacity.run(user, async () => {
      await limitWrites(user, response);
      await readAndAnswer(route, caller, request, response);
    });
  }

  async function readAndAnswer(
    route: Route,
    caller: Caller,
    request: Request,
    response: Response,
  ): Promise<void> {
    const { contract } = route;
    const writes = isWrite(route);
    const run = (body: unknown): Promise<void> => answer(route, caller, body, request, response);
    // A Git host's webhook body is not read: it can exceed the limit, and holds no CSRF token.
    const ignoresBody = contract.open && route.method === 'POST' && !contract.body;
    const read = contract.carriesText ? bodyReader(withRoomForText(app.settings.limits)) : readBody;
    if (takesFile(contract)) await withUpload(app, request, run);
    else await run(writes && !ignoresBody ? await read(request, response) : undefined);
  }

  async function answer(
    route: Route,
    { actor, proof }: Caller,
    body: unknown,
    request: Request,
    response: Response,
  ): Promise<void> {
    const { contract } = route;
    const writes = isWrite(route);
    // A sign-in has no session yet, and so no CSRF token. The check of its origin protects it.
    const startsSession = contract.open && route.method === 'POST';
    if (writes && !startsSession) checkCsrf(request, body, proof);

    const fields = writes ? normalizeBody(route, body, request.query) : body;
    const input = {
      params: contract.params && parse(contract.params, request.params),
      query: contract.query && parse(contract.query, request.query),
      body: contract.body && parse(contract.body, fields),
    };
    const requestKey = writes && !contract.open ? requestKeyOf(request, input) : null;
    const ctx = contextFor(app, actor, requestKey);

    response.set('Cache-Control', 'no-store');
    await answerRoute(ctx, route, response, async () => {
      const reply = await route.handle(ctx, input as never, { request, response, proof });
      if (reply instanceof Download) await sendDownload(response, reply);
      else if (reply instanceof StoredFile) await sendStoredFile(response, reply);
      else if (reply instanceof Redirect) response.redirect(basePath(app.settings) + reply.path);
      else await sendJson(response, api.dialect.success(reply), () => giveWayToWrites(app));
    });
  }

  const router = Router().use(overrideMethod);
  for (const route of inMatchingOrder(api.routes)) {
    router.all(route.path, (request, response, next) => {
      if (route.takes?.(request) === false) return next();
      const method = request.method === 'HEAD' ? 'GET' : request.method;
      if (method === route.method) return serve(route, request, response);
      response.locals.allowed = [...new Set([...(response.locals.allowed ?? []), route.method])];
      return next();
    });
  }
  if (!api.sharesPaths) router.use(refuseUnknownCall);
  else router.use(leaveMissingToApp);
  return router.use(
    answerFailures(app.log, (response, refusal) =>
      api.sharesPaths && isOpenedByPerson(response.req)
        ? sendAsText(response, refusal)
        : response.json(api.dialect.failure(refusal)),
    ),
  );
}

function isOpenedByPerson(request: Request): boolean {
  return request.method === 'GET' && request.baseUrl === '' && isNavigation(request);
}

/** The app has a page for what is not there. */
function leaveMissingToApp(
  error: unknown,
  request: Request,
  _response: Response,
  next: NextFunction,
): void {
  next(error instanceof NotFound && isOpenedByPerson(request) ? 'router' : error);
}

function refuseUnknownCall(request: Request, response: Response): never {
  const allowed: string[] | undefined = response.locals.allowed;
  if (!allowed) throw new NotFound(`There is no call ${request.method} ${request.path}.`);
  response.set('Allow', allowed.join(', '));
  throw new MethodNotAllowed(`${request.path} takes ${allowed.join(', ')}, not ${request.method}.`);
}
