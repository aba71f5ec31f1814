import { route } from '../../../http/route.ts';
import type { Feature } from '../../feature.ts';
import { loadReview } from '../reviews/index.ts';
import { filesOfCommit } from './files.ts';
import { findCommits } from './find.ts';
import { loadMessageFile } from './message-file.ts';
import { listCommits } from './queries.ts';

export const commits = {
  routes: [
    route('GET /commits', async (ctx, { query }) => ({
      commits: await findCommits(ctx, query.ids),
    })),
    route('GET /reviews/:id/message', async (ctx, { params, query }) =>
      loadMessageFile(ctx, await loadReview(ctx, params.id), query),
    ),
    route('GET /reviews/:id/commits', (ctx, { params, query }) =>
      listCommits(ctx, params.id, query.version),
    ),
    route('GET /reviews/:id/commits/:commit/files', (ctx, { params, query }) =>
      filesOfCommit(ctx, params, query.version),
    ),
  ],
} satisfies Feature;
