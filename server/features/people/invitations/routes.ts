import { addressOf } from '../../../http/caller.ts';
import { route } from '../../../http/route.ts';
import { finishReset, requestReset } from '../users/index.ts';
import { acceptInvitation, invite, listInvitations, revokeInvitation } from './invitations.ts';

export const invitationRoutes = [
  route('GET /invitations', async (ctx) => ({ invitations: await listInvitations(ctx) })),

  route('POST /invitations', (ctx, { body }) =>
    invite(ctx, body.email, body.role ?? 'user', body.account),
  ),

  route('DELETE /invitations/:id', async (ctx, { params }) => {
    await revokeInvitation(ctx, params.id);
    return {};
  }),

  route('POST /invitations/accept', async (ctx, { body }) => ({
    user: (await acceptInvitation(ctx, body)).id,
  })),

  route('POST /password-resets', async (ctx, { body }) => {
    await requestReset(ctx, body.user);
    return {};
  }),

  route('POST /password-resets/finish', async (ctx, { body }, { request }) => ({
    user: await finishReset(ctx, body.token, body.password, addressOf(request)),
  })),
];
