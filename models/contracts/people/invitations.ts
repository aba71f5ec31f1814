// The links that open an account without its password: invitations and password resets.
import { z } from 'zod';
import { blankable, type CallTable, event, IdParams, Nothing, Time } from '../primitives.ts';
import { Email, NewUser, Password, Role } from './users.ts';

export const Invitation = z.object({
  id: z.int(),
  email: z.string(),
  role: Role,
  /** The imported account that it gives, in place of a new one. */
  account: z.string().optional(),
  by: z.string(),
  expires: Time,
});
export type Invitation = z.infer<typeof Invitation>;

export const invitationEvents = [
  event('invitation.added', { invitation: Invitation }),
  event('invitation.removed', { invitation: Invitation }),
] as const;

export const Acceptance = NewUser.omit({ Email: true, role: true }).extend({ token: z.string() });
export type Acceptance = z.infer<typeof Acceptance>;

const Account = z.object({ user: z.string() });
const byToken = { open: true, internal: true, params: z.object({ token: z.string() }) } as const;

export const invitationCalls = {
  'GET /invitations': {
    summary: 'List the invitations that are still open',
    reply: z.object({ invitations: z.array(Invitation) }),
  },
  'POST /invitations': {
    summary: 'Invite someone. The link is mailed if that is possible, and shown only this once',
    grantsAccess: true,
    body: z.object({ email: Email, role: blankable(Role), account: blankable(z.string()) }),
    reply: z.object({
      invitations: z.array(Invitation),
      link: z.string(),
      isMailed: z.boolean(),
      /** Why the mail server did not take it. */
      mailProblem: z.string().nullable(),
    }),
  },
  'DELETE /invitations/:id': {
    summary: 'Take an invitation back',
    params: IdParams,
    reply: Nothing,
  },
  'GET /invitations/open/:token': {
    summary: 'Check an invitation, and get the imported account that it gives',
    ...byToken,
    reply: z.object({ account: z.string().nullable() }),
  },
  'GET /password-resets/:token': { summary: 'Check a mailed link', ...byToken, reply: Account },
  'POST /invitations/accept': {
    summary: 'Create your account with the token of an invitation',
    open: true,
    body: Acceptance,
    reply: Account,
  },
  'POST /password-resets': {
    summary: 'Have a link mailed to an account. The reply does not tell whether it exists',
    open: true,
    body: z.object({
      user: z.string().trim().min(1, 'Give a user name or a mail address.').max(254),
    }),
    reply: Nothing,
  },
  'POST /password-resets/finish': {
    summary: 'Set a password with the token from a mailed link',
    open: true,
    body: z.object({ token: z.string(), password: Password }),
    reply: Account,
  },
} satisfies CallTable;
