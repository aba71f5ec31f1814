import type { Request } from 'express';
import { z } from 'zod';
import { ResultUrl, type TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { CallReply } from '../../../../models/contracts/calls.ts';
import { IdParams } from '../../../../models/contracts/primitives.ts';
import { overallStatus } from '../../../../models/rules/automation/test-runs.ts';
import type { Context } from '../../../core/context.ts';
import { parse } from '../../../core/parse.ts';
import { route, routeWith } from '../../../http/route.ts';
import { presentRun } from '../../reviews/index.ts';
import { tryCall } from './call-runner.ts';
import { editRun, findRuns, listRuns, recordRun, startRun, stopRun } from './commands.ts';
import { reportDeploy } from './deploy.ts';
import { asRunner, reportRun } from './report.ts';

function runs(ctx: Context, ...all: TestRun[]): CallReply<'GET /testruns'> {
  return { testruns: all.map((run) => presentRun(ctx, run)) };
}

/** Build scripts often append `?url=$BUILD_URL` as it is, with its own `?` and `&`. */
export function urlInQuery({ originalUrl, query }: Request): string | undefined {
  const unescaped = /[?&]url=(https?:\/\/.*)$/i.exec(originalUrl)?.[1];
  return parse(z.object({ url: ResultUrl }), { url: unescaped ?? query.url }).url;
}

export const testRunRoutes = [
  route('GET /reviews/:id/testruns', async (ctx, { params, query }) => {
    const all = await listRuns(ctx, params.id, query.version);
    return { ...runs(ctx, ...all), status: overallStatus(all) };
  }),

  route('GET /testruns', async (ctx, { query }) => runs(ctx, ...(await findRuns(ctx, query.ids)))),

  route('POST /reviews/:id/testruns', async (ctx, { params, body }) =>
    runs(ctx, await recordRun(ctx, params.id, body)),
  ),

  route('PATCH /reviews/:id/testruns/:run', async (ctx, { params, body }) =>
    runs(ctx, await editRun(ctx, params.id, params.run, body)),
  ),

  route('POST /reviews/:id/testruns/:run/run', async (ctx, { params }) =>
    runs(ctx, await startRun(ctx, params.id, params.run)),
  ),

  route('POST /reviews/:id/testruns/:run/stop', async (ctx, { params }) =>
    runs(ctx, await stopRun(ctx, params.id, params.run)),
  ),

  route('POST /testruns/:run/:token', async (ctx, { params, body }) =>
    runs(asRunner(ctx), await reportRun(ctx, params, body)),
  ),

  route('GET /testruns/:run/:status/:token', async (ctx, { params }, { request }) => {
    const report = { status: params.status, url: urlInQuery(request) };
    return runs(asRunner(ctx), await reportRun(ctx, params, report));
  }),

  route('POST /testruns/:run/:status/:token', async (ctx, { params, body }, { request }) => {
    const report = { status: params.status, url: body.url ?? urlInQuery(request) };
    return runs(asRunner(ctx), await reportRun(ctx, params, report));
  }),

  route('POST /testdefinitions/try', async (ctx, { body }) => ({
    exchange: await tryCall(ctx, body),
  })),
];

const MAX_DETAILS = 20;

const Details = z.object({}).catchall(z.string().max(2048));
const DeployParams = IdParams.extend({ status: z.enum(['success', 'fail']), token: z.string() });
const deployCall = { summary: 'Report on a deployment', open: true, params: DeployParams } as const;

async function answerDeploy(
  ctx: Context,
  { id, status, token }: z.infer<typeof DeployParams>,
  request: Request,
  body: Record<string, string> = {},
): Promise<object> {
  const given = { ...parse(Details, request.query), ...body };
  const url = parse(z.object({ url: ResultUrl }), body).url ?? urlInQuery(request);
  const others = Object.entries(given).filter(([name]) => name !== 'url');
  const details = { ...Object.fromEntries(others.slice(0, MAX_DETAILS)), ...(url && { url }) };
  await reportDeploy(ctx, { review: id, token }, { status, details });
  return { isValid: true, messages: [] };
}

/** These stand outside `/api`, where Swarm has them. */
export const deployRoutes = [
  routeWith('GET /reviews/:id/deploy/:status/:token', deployCall, (ctx, { params }, { request }) =>
    answerDeploy(ctx, params, request),
  ),
  routeWith(
    'POST /reviews/:id/deploy/:status/:token',
    { ...deployCall, body: Details },
    (ctx, { params, body }, { request }) => answerDeploy(ctx, params, request, body),
  ),
];
