import { route } from '../../../http/route.ts';
import type { Feature } from '../../feature.ts';
import { findPull, reportOn, startImport } from './commands.ts';
import { recordPullImported } from './review-of-pull.ts';
import { importPulls } from './task.ts';

export const hostImports = {
  owns: ['importedItems'],
  routes: [
    route('POST /imports', async (ctx, { body }) => {
      await startImport(ctx, body);
      return { import: await reportOn(ctx, body.name) };
    }),
    route('GET /imports/:name', async (ctx, { params }) => ({
      import: await reportOn(ctx, params.name),
    })),
    route('GET /depots/:name/pulls/:number', (ctx, { params }) =>
      findPull(ctx, params.name, params.number),
    ),
  ],
  outcomes: { pullImported: recordPullImported },
  tasks: { 'host.import': importPulls },
  // The row stays without its text, so that a later run does not bring the review back.
  erase: ({ db }, { review }) =>
    db.importedItems.updateAll({ id: review, key: /^pull / }, { $unset: { facts: '' } }),
} satisfies Feature;
