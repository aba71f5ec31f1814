import type { PostReply } from '../../../../models/contracts/automation/findings.ts';
import { calls } from '../../../../models/contracts/calls.ts';
import type { Context } from '../../../core/context.ts';
import { type Route, route, routeWith } from '../../../http/route.ts';
import type { Callback } from '../test-runs/index.ts';
import { applyFindings } from './apply.ts';
import { postFindings } from './post.ts';
import { listFindings } from './queries.ts';
import { type Receiver, receiverFor } from './receive.ts';

/** The router is told of no body, so it leaves that unread until `post` has checked the token. */
export function reportRoute(
  name: `POST /${'testruns' | 'trials'}/:run/findings/:token`,
  post: (ctx: Context, callback: Callback, receive: Receiver) => Promise<PostReply>,
): Route {
  const { body: _readLater, ...contract } = calls[name];
  return routeWith(name, contract, (ctx, { params, query }, exchange) =>
    post(ctx, params, receiverFor(exchange, query.root)),
  );
}

export const findingRoutes = [
  route('GET /reviews/:id/findings', async (ctx, { params, query }) => ({
    checks: await listFindings(ctx, params.id, query.version),
  })),

  reportRoute('POST /testruns/:run/findings/:token', postFindings),

  route('POST /reviews/:id/findings/apply', async (ctx, { params, body }) => ({
    version: await applyFindings(ctx, params.id, body.findings),
  })),
];
