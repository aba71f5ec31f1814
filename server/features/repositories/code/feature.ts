import { route } from '../../../http/route.ts';
import { budgetFor } from '../../../http/turns.ts';
import type { Feature } from '../../feature.ts';
import { readText } from '../files/index.ts';
import { blame, fileIn } from './blame.ts';
import { findFilesHolding, grep, SEARCH_MS } from './grep.ts';
import { openCommit } from './revisions.ts';
import { findSymbols } from './symbols.ts';

/** The palette asks at every pause in typing. */
const GLIMPSE_MS = 2000;
const GLIMPSE_FILES = 5;

export const code = {
  routes: [
    route('GET /depots/:name/grep', (ctx, { params, query }, { response }) =>
      grep(ctx, params.name, query, budgetFor(response, SEARCH_MS)),
    ),
    route('GET /code', async (ctx, { query }, { response }) => {
      const signal = budgetFor(response, GLIMPSE_MS);
      return { results: await findFilesHolding(ctx, { ...query, max: GLIMPSE_FILES }, signal) };
    }),
    route('GET /depots/:name/symbols', (ctx, { params, query }, { response }) =>
      findSymbols(ctx, params.name, query, budgetFor(response, SEARCH_MS)),
    ),
    route('GET /depots/:name/source', async (ctx, { params, query }) => {
      const open = await openCommit(ctx, params.name, query.rev);
      return { at: open.at, text: (await readText(ctx, fileIn(open, query.path))).text };
    }),
    route('GET /depots/:name/blame', (ctx, { params, query }) => blame(ctx, params.name, query)),
  ],
} satisfies Feature;
