import { route } from '../../../http/route.ts';
import { shorten } from './short-links.ts';

export const shortLinkRoutes = [
  route('POST /links', async (ctx, { body }) => ({ uri: await shorten(ctx, body.uri) })),
];
