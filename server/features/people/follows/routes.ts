import { route } from '../../../http/route.ts';
import { followedBy, followersOf, loadFollowed, setFollowing, unfollowAll } from './follows.ts';

export const followRoutes = [
  route('GET /followers/:type/:id', async (ctx, { params }) => ({
    followers: await followersOf(ctx, await loadFollowed(ctx, params)),
  })),

  route('POST /followers/:type/:id', async (ctx, { params }) => ({
    followers: await setFollowing(ctx, params, true),
  })),

  route('DELETE /followers/:type/:id', async (ctx, { params }) => ({
    followers: await setFollowing(ctx, params, false),
  })),

  route('GET /users/:id/following', async (ctx, { params }) => ({
    following: await followedBy(ctx, params.id),
  })),

  route('POST /users/:id/unfollowall', async (ctx, { params }) => {
    await unfollowAll(ctx, params.id);
    return {};
  }),
];
