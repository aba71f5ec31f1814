import type { Request } from 'express';
import type { Question } from '../../models/contracts/rendering.ts';
import { authorize } from '../access/policy.ts';
import { type App, contextFor } from '../core/context.ts';
import { NotFound } from '../core/errors.ts';
import { parse } from '../core/parse.ts';
import { loadPageData } from '../features/people/index.ts';
import { parseForm } from '../http/body.ts';
import { identifyCaller } from '../http/caller.ts';
import type { Visit } from '../http/pages/router.ts';
import type { Exchange } from '../http/route.ts';
import { apiRoutes } from './index.ts';
import type { Rooms } from './rooms/index.ts';

const READS = new Map(
  apiRoutes
    .filter(({ method, writes }) => method === 'GET' && !writes)
    .map((route) => [`GET ${route.path}`, route]),
);

/** Who asks for a page. The renderer reads through the same routes and rooms as their browser. */
export async function visitOf(app: App, rooms: Rooms, request: Request): Promise<Visit> {
  const { actor, proof } = await identifyCaller(app, request);
  const ctx = contextFor(app, actor);

  async function read(question: Question): Promise<unknown> {
    authorize(actor, 'site.view');
    if ('room' in question) return (await rooms.open(proof, question.room)).snapshot;
    const route = READS.get(question.call);
    if (!route) throw new NotFound(`There is no call ${question.call} to read.`);
    const { params, query } = route.contract;
    const input = {
      params: params && parse(params, question.params),
      query: query && parse(query, parseForm(question.search, app.settings.limits)),
    };
    const exchange = { request, response: request.res, proof } as Exchange;
    return route.handle(ctx, input as never, exchange);
  }

  const page = await loadPageData(ctx, proof);
  const { needsSetup, security } = page.config;
  return { page, read: needsSetup || (security.require_login && !page.user) ? null : read };
}
