import { route } from '../../../http/route.ts';
import { budgetFor } from '../../../http/turns.ts';
import type { Feature } from '../../feature.ts';
import { outlineOf } from './outline.ts';

/** For comparing the files, and as much again for finding callers. */
const STEP_MS = 10_000;

export const outline = {
  routes: [
    route('GET /reviews/:id/outline', (ctx, { params, query }, { response }) =>
      outlineOf(ctx, params.id, query.version, () => budgetFor(response, STEP_MS)),
    ),
  ],
} satisfies Feature;
