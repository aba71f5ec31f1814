import { route } from '../../../http/route.ts';
import { accountToReset, finishReset, requestReset } from '../users/index.ts';
import {
  acceptInvitation,
  invite,
  listInvitations,
  loadOpen,
  revokeInvitation,
} from './invitations.ts';

export const invitationRoutes = [
  route('GET /invitations', async (ctx) => ({ invitations: await listInvitations(ctx) })),

  route('POST /invitations', (ctx, { body }) =>
    invite(ctx, body.email, body.role ?? 'user', body.account),
  ),

  route('DELETE /invitations/:id', async (ctx, { params }) => {
    await revokeInvitation(ctx, params.id);
    return {};
  }),

  route('GET /invitations/open/:token', async (ctx, { params }) => ({
    account: (await loadOpen(ctx, params.token)).account ?? null,
  })),

  route('GET /password-resets/:token', async (ctx, { params }) => ({
    user: await accountToReset(ctx, params.token),
  })),

  route('POST /invitations/accept', async (ctx, { body }) => ({
    user: (await acceptInvitation(ctx, body)).id,
  })),

  route('POST /password-resets', async (ctx, { body }) => {
    await requestReset(ctx, body.user);
    return {};
  }),

  route('POST /password-resets/finish', async (ctx, { body }) => ({
    user: await finishReset(ctx, body.token, body.password),
  })),
];
