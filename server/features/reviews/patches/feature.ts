import { Id, IdParams } from '../../../../models/contracts/primitives.ts';
import { besidePage, routeWith } from '../../../http/route.ts';
import type { Feature } from '../../feature.ts';
import { downloadChange, downloadReview, FORMATS } from './patches.ts';

export const patches = {
  pageRoutes: FORMATS.flatMap((format) => [
    routeWith(
      `GET /reviews/:id.${format}`,
      { summary: `Get a review as a ${format}`, params: IdParams },
      (ctx, { params }) => downloadReview(ctx, params, format),
    ),
    routeWith(
      `GET /reviews/:id/v:version.${format}`,
      { summary: `Get a version as a ${format}`, params: IdParams.extend({ version: Id }) },
      (ctx, { params }) => downloadReview(ctx, params, format),
    ),
    besidePage(
      routeWith(
        `GET /changes/:id.${format}`,
        { summary: `Get a change as a ${format}`, params: IdParams },
        (ctx, { params }) => downloadChange(ctx, params.id, format),
      ),
      // `/changes/tools.patch` is the history of a depot with that name.
      ({ params }) => /^\d+$/.test(String(params.id)),
    ),
  ]),
} satisfies Feature;
