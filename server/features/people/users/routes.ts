import { originOf } from '../../../http/caller.ts';
import { route } from '../../../http/route.ts';
import { loadAvatar, setAvatar } from './avatars.ts';
import { changePassword, createServiceAccount, createUser, editUser } from './commands.ts';
import { setDisabled } from './disabling.ts';
import { listUsers, loadUser, presentUser } from './queries.ts';
import { createToken, listTokens, revokeToken } from './tokens.ts';

export const userRoutes = [
  route('GET /users', async (ctx, { query }) => {
    const users = await listUsers(ctx, query);
    return { users: users.map((user) => presentUser(ctx.actor, user)) };
  }),

  route('GET /users/:id', async (ctx, { params }) => ({
    users: [presentUser(ctx.actor, await loadUser(ctx, params.id))],
  })),

  route('POST /users', async (ctx, { body }) => ({
    users: [presentUser(ctx.actor, await createUser(ctx, body))],
  })),

  route('PATCH /users/:id', async (ctx, { params, body }) => ({
    users: [presentUser(ctx.actor, await editUser(ctx, params.id, body))],
  })),

  route('PUT /users/:id/password', async (ctx, { params, body }, exchange) => {
    await changePassword(ctx, params.id, body, originOf(exchange));
    return {};
  }),

  route('POST /users/:id/disable', async (ctx, { params }) => ({
    users: [presentUser(ctx.actor, await setDisabled(ctx, params.id, true))],
  })),

  route('POST /users/:id/enable', async (ctx, { params }) => ({
    users: [presentUser(ctx.actor, await setDisabled(ctx, params.id, false))],
  })),

  route('PUT /users/:id/avatar', async (ctx, { params, body }) => ({
    users: [presentUser(ctx.actor, await setAvatar(ctx, params.id, body.file))],
  })),

  route('DELETE /users/:id/avatar', async (ctx, { params }) => ({
    users: [presentUser(ctx.actor, await setAvatar(ctx, params.id, null))],
  })),

  route('GET /users/:id/avatar', async (ctx, { params, query }, { response }) => {
    const picture = await loadAvatar(ctx, params.id);
    if (query.v === picture.filename) response.set('Cache-Control', 'private, max-age=31536000');
    return picture;
  }),

  route('GET /tokens', async (ctx) => ({ tokens: await listTokens(ctx) })),

  route('POST /tokens', async (ctx, { body }) => ({ tokens: [await createToken(ctx, body)] })),

  route('DELETE /tokens/:id', async (ctx, { params }) => {
    await revokeToken(ctx, params.id);
    return {};
  }),

  route('POST /serviceaccounts', async (ctx, { body }) => ({
    users: [presentUser(ctx.actor, await createServiceAccount(ctx, body))],
  })),

  route('GET /serviceaccounts/:id/tokens', async (ctx, { params }) => ({
    tokens: await listTokens(ctx, params.id),
  })),

  route('POST /serviceaccounts/:id/tokens', async (ctx, { params, body }) => ({
    tokens: [await createToken(ctx, body, params.id)],
  })),
];
