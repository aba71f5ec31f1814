import { parse as parseCookies } from 'cookie';
import { DISPLAY_COOKIE } from '../../../../models/contracts/constants.ts';
import { route } from '../../../http/route.ts';
import { saveLayout } from './layouts.ts';
import { createLink, listLinks, revokeLink } from './links.ts';
import { loadPicture } from './user-summaries.ts';

export const wallRoutes = [
  route('GET /walls/:wall/links', async (ctx, { params }) => ({
    links: await listLinks(ctx, params.wall),
  })),

  route('POST /walls/:wall/links', async (ctx, { params, body }) => ({
    links: [await createLink(ctx, params.wall, body)],
  })),

  route('DELETE /walls/:wall/links/:id', async (ctx, { params }) => {
    await revokeLink(ctx, params.wall, params.id);
    return {};
  }),

  route('PUT /walls/:wall/layout', async (ctx, { params, body }) => ({
    layout: await saveLayout(ctx, params.wall, body),
  })),

  route('GET /faces/:id/:avatar', (ctx, { params }, { request }) => {
    const cookies = parseCookies(request.headers.cookie ?? '');
    return loadPicture(ctx, params, cookies[DISPLAY_COOKIE]);
  }),
];
