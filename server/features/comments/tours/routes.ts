import { route } from '../../../http/route.ts';
import { addSteps, editStep, removeStep, replaceTour } from './commands.ts';
import { readTour } from './queries.ts';

export const tourRoutes = [
  route('GET /reviews/:id/tour', (ctx, { params, query }) =>
    readTour(ctx, params.id, query.version),
  ),

  route('PUT /reviews/:id/tour', async (ctx, { params: { id }, query: { version }, body }) => {
    await replaceTour(ctx, { id, version }, body);
    return readTour(ctx, id, version);
  }),

  route(
    'POST /reviews/:id/tour/steps',
    async (ctx, { params: { id }, query: { version }, body }) => {
      await addSteps(ctx, { id, version }, body.steps);
      return readTour(ctx, id, version);
    },
  ),

  route(
    'PATCH /reviews/:id/tour/steps/:step',
    async (ctx, { params, query: { version }, body }) => {
      await editStep(ctx, { id: params.id, version }, params.step, body);
      return readTour(ctx, params.id, version);
    },
  ),

  route(
    'POST /reviews/:id/tour/steps/:step/remove',
    async (ctx, { params, query: { version }, body }) => {
      await removeStep(ctx, { id: params.id, version }, params.step, body.previous);
      return readTour(ctx, params.id, version);
    },
  ),
];
