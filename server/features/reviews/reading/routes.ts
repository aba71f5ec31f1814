import { route } from '../../../http/route.ts';
import { choosePreferences, loadOwnPreferences, loadPreferences } from './preferences.ts';
import { listReaders, markFile } from './read-marks.ts';

export const readingRoutes = [
  route('GET /preferences', async (ctx) => ({ preferences: await loadOwnPreferences(ctx) })),

  route('GET /users/:id/preferences', async (ctx, { params }) => ({
    preferences: await loadPreferences(ctx, params.id),
  })),

  route('PATCH /preferences', async (ctx, { body }) => ({
    preferences: await choosePreferences(ctx, body),
  })),

  route('GET /reviews/:id/files/readby', async (ctx, { params }) => ({
    filesInfo: await listReaders(ctx, params.id),
  })),

  route('POST /reviews/:id/files/read', async (ctx, { params, body }) => ({
    files: await markFile(ctx, params.id, body, true),
  })),

  route('POST /reviews/:id/files/unread', async (ctx, { params, body }) => ({
    files: await markFile(ctx, params.id, body, false),
  })),
];
