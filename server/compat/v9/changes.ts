import { z } from 'zod';
import { anyCaseOf, blankable, IdParams } from '../../../models/contracts/primitives.ts';
import { NotFound } from '../../core/errors.ts';
import { judgeChange, reachOfChange } from '../../features/landing/index.ts';
import { routeWith } from '../../http/route.ts';
import { v9Reviewers } from './projects.ts';

const Check = z.object({
  type: anyCaseOf(['enforced', 'strict', 'shelve']),
  user: blankable(z.string()),
});

export const changeRoutes = [
  routeWith(
    'GET /changes/:id/affectsprojects',
    { summary: 'List the projects that a change touches', params: IdParams },
    async (ctx, { params: { id } }) => {
      const { projects } = await reachOfChange(ctx, id);
      return { change: { id: String(id), projects } };
    },
  ),

  routeWith(
    'GET /changes/:id/defaultreviewers',
    { summary: 'List who would review a change', params: IdParams },
    async (ctx, { params: { id } }) => {
      const { defaultReviewers } = await reachOfChange(ctx, id);
      const reviewers = v9Reviewers(defaultReviewers.map((reviewer) => [reviewer.id, reviewer]));
      return { change: { id: String(id), defaultReviewers: reviewers } };
    },
  ),

  routeWith(
    'GET /changes/:id/check',
    { summary: 'Ask the workflows about a change', params: IdParams, query: Check },
    async (ctx, { params, query }, { response }) => {
      try {
        const { status, reason } = await judgeChange(ctx, params.id, query);
        return { isValid: status === 'OK', status, messages: reason ? [reason] : [] };
      } catch (error) {
        if (!(error instanceof NotFound)) throw error;
        response.status(error.status);
        return {
          isValid: false,
          status: 'BAD_CHANGE',
          error: 'Not Found',
          messages: [error.message],
        };
      }
    },
  ),
];
