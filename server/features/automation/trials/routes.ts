import { route } from '../../../http/route.ts';
import { reportRoute } from '../findings/index.ts';
import { urlInQuery } from '../test-runs/index.ts';
import { postTrialFindings, reportTrialRun } from './report.ts';
import { startTrial } from './start.ts';
import { listTrialRuns } from './store.ts';

export const trialRoutes = [
  route('GET /edits/:id/tests', async (ctx, { params }) => ({
    runs: await listTrialRuns(ctx, params.id),
  })),

  route('POST /edits/:id/tests', async (ctx, { params, body }) => {
    await startTrial(ctx, params.id, body.snapshot);
    return { runs: await listTrialRuns(ctx, params.id) };
  }),

  route('POST /trials/:run/:token', async (ctx, { params, body }) => {
    await reportTrialRun(ctx, params, body);
    return {};
  }),

  route('GET /trials/:run/:status/:token', async (ctx, { params }, { request }) => {
    await reportTrialRun(ctx, params, { status: params.status, url: urlInQuery(request) });
    return {};
  }),

  route('POST /trials/:run/:status/:token', async (ctx, { params, body }, { request }) => {
    await reportTrialRun(ctx, params, {
      status: params.status,
      url: body.url ?? urlInQuery(request),
    });
    return {};
  }),

  reportRoute('POST /trials/:run/findings/:token', postTrialFindings),
];
