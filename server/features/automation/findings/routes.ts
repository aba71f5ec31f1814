import { route } from '../../../http/route.ts';
import { applyFindings } from './apply.ts';
import { postFindings } from './post.ts';
import { listFindings } from './queries.ts';

export const findingRoutes = [
  route('GET /reviews/:id/findings', async (ctx, { params, query }) => ({
    checks: await listFindings(ctx, params.id, query.version),
  })),

  route('POST /testruns/:run/findings/:token', async (ctx, { params, body: { findings } }) => {
    const stored = await postFindings(ctx, params, findings);
    return { stored, skipped: findings.length - stored };
  }),

  route('POST /reviews/:id/findings/apply', async (ctx, { params, body }) => ({
    version: await applyFindings(ctx, params.id, body.findings),
  })),
];
