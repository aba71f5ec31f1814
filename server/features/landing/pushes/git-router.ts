import { createGunzip } from 'node:zlib';
import { type Request, type Response, Router } from 'express';
import { signedIn } from '../../../access/policy.ts';
import { type App, contextFor } from '../../../core/context.ts';
import { BadRequest, NotFound } from '../../../core/errors.ts';
import type { WireExchange } from '../../../depot/depot.ts';
import { checkOrigin, identifyCaller } from '../../../http/caller.ts';
import { answerFailures, sendAsChallenge } from '../../../http/failures.ts';
import { answerInTurn } from '../../../http/turns.ts';
import type { WriteLimit } from '../../../http/write-limit.ts';
import { guardFor, openDepot, openDepotForWriting } from '../../repositories/index.ts';
import { judgeOf, type Opened } from './judge.ts';

const FETCH = 'git-upload-pack';
const PUSH = 'git-receive-pack';

async function exchangeOf(
  { ctx, info }: Opened,
  request: Request,
  response: Response,
  contentType: string,
): Promise<WireExchange> {
  const guard = await guardFor(ctx, info.name);
  response.set({ 'Content-Type': contentType, 'Cache-Control': 'no-store' });
  const gzipped = /^(x-)?gzip$/.test(request.get('Content-Encoding') ?? '');
  const input = gzipped ? request.pipe(createGunzip()) : request;
  // `pipe` passes no error on, and Git would wait for the rest for ever.
  if (gzipped) request.on('error', (error) => input.destroy(error));
  return { input, output: response, guard, protocol: request.get('Git-Protocol') ?? '' };
}

function fetchInTurn(
  { ctx, info }: Opened,
  response: Response,
  answer: () => Promise<void>,
): Promise<void> {
  return answerInTurn(ctx, { kind: 'downloads', destination: info.name }, response, answer);
}

/** Git's smart HTTP protocol, at `/<depot>.git`. */
export function gitRouter(app: App, limitWrites: WriteLimit): Router {
  async function open(request: Request<{ depot: string }>, service: unknown): Promise<Opened> {
    const { actor } = await identifyCaller(app, request);
    const ctx = contextFor(app, actor);
    const name = request.params.depot.replace(/\.git$/, '');
    if (service === FETCH) return { ctx, ...(await openDepot(ctx, name)) };
    if (service === PUSH) return { ctx, ...(await openDepotForWriting(ctx, name)) };
    throw new BadRequest("Only Git's smart protocol is served here.");
  }

  return Router()
    .get('/:depot/info/refs', async (request, response) => {
      const { service } = request.query;
      const opened = await open(request, service);
      async function advertise(purpose: 'fetch' | 'push'): Promise<void> {
        const type = `application/x-${service}-advertisement`;
        const exchange = await exchangeOf(opened, request, response, type);
        await opened.depot.transport.advertise(purpose, exchange);
      }
      if (service === PUSH) await advertise('push');
      else await fetchInTurn(opened, response, () => advertise('fetch'));
    })
    .post(`/:depot/${FETCH}`, async (request, response) => {
      const opened = await open(request, FETCH);
      await fetchInTurn(opened, response, async () => {
        const type = `application/x-${FETCH}-result`;
        await opened.depot.transport.serveFetch(await exchangeOf(opened, request, response, type));
      });
    })
    .post(`/:depot/${PUSH}`, async (request, response) => {
      checkOrigin(app, request);
      const opened = await open(request, PUSH);
      await limitWrites(signedIn(opened.ctx.actor), response);
      const exchange = await exchangeOf(opened, request, response, `application/x-${PUSH}-result`);
      await opened.depot.transport.receivePush(exchange, judgeOf(opened));
    })
    .use(() => {
      throw new NotFound('This is an address for git clone, not for a browser.');
    })
    .use(answerFailures(app.log, sendAsChallenge));
}
