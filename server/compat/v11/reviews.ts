import { z } from 'zod';
import { NewRun, RunEdit } from '../../../models/contracts/automation/test-runs.ts';
import { ActivityFilter } from '../../../models/contracts/feeds/activity.ts';
import { Id, IdParams } from '../../../models/contracts/primitives.ts';
import { NotFound } from '../../core/errors.ts';
import { listActivity } from '../../features/feeds/index.ts';
import { routeWith } from '../../http/route.ts';
import { archiveRoute } from '../shared/inactive.ts';
import { native } from '../shared/native.ts';
import { wholeActivity, withUuid } from './additions.ts';

const WholeRun = RunEdit.required({ test: true, status: true, startTime: true });

export const reviewRoutes = [
  archiveRoute('POST /reviews/archiveInactive', (review) => review),

  routeWith(
    'GET /activity/:type',
    {
      summary: 'List the activity of one type',
      params: z.object({ type: z.string() }),
      query: ActivityFilter.omit({ type: true }),
    },
    async (ctx, { params, query }) => {
      const search = { ...query, kind: params.type, anyStream: true };
      return wholeActivity(await listActivity(ctx, search), ctx, search);
    },
  ),

  routeWith(
    'POST /reviews/:id/testruns/:definition',
    {
      summary: 'Record a run of a test definition',
      params: IdParams.extend({ definition: Id }),
      body: NewRun.omit({ test: true }),
    },
    async (ctx, { params: { id, definition }, body }, exchange) => {
      if (!ctx.actor.directory.testDefinitions.has(definition)) {
        throw new NotFound(`There is no test definition ${definition}.`);
      }
      const input = { params: { id }, body: { ...body, test: String(definition) } };
      return withUuid(await native('POST /reviews/:id/testruns', ctx, input, exchange), body);
    },
  ),

  routeWith(
    'PUT /reviews/:id/testruns/:run',
    { summary: 'Replace a run', params: IdParams.extend({ run: Id }), body: WholeRun },
    async (ctx, { params, body }, exchange) => {
      const input = { params, body: { messages: [], ...body } };
      return withUuid(await native('PATCH /reviews/:id/testruns/:run', ctx, input, exchange), body);
    },
  ),
];
