import { z } from 'zod';
import { blankable, type CallTable, event, Nothing } from '../primitives.ts';
import { SessionView } from './site.ts';
import { Identity, Provider, UserParams } from './users.ts';

/** An account's sign-in methods. */
export const SignOnView = z.object({
  hasPassword: z.boolean(),
  secondFactor: z.object({ recoveryCodesLeft: z.int() }).nullable(),
  identities: z.array(Identity.pick({ provider: true, name: true })),
});
export type SignOnView = z.infer<typeof SignOnView>;

/** Changing one's own sign-in methods takes the account's password, if it has one. */
export const Confirmation = z.object({ currentPassword: blankable(z.string()) });
export type Confirmation = z.infer<typeof Confirmation>;

export const LdapLink = Confirmation.extend({
  username: z.string().trim().min(1),
  password: z.string().min(1),
});
export type LdapLink = z.infer<typeof LdapLink>;

export const AuthenticatorKey = z.object({
  secret: z.string(),
  /** The `otpauth:` address, for a QR code. */
  uri: z.string(),
});
export type AuthenticatorKey = z.infer<typeof AuthenticatorKey>;

export const signOnEvents = [
  event('recoveryCode.used', { user: z.string(), left: z.int() }),
  event('recoveryCodes.renewed', { user: z.string() }),
] as const;

const RecoveryCodes = z.object({ recoveryCodes: z.array(z.string()) });
const Destination = z.object({ url: z.string() });

export const signOnCalls = {
  'GET /users/:id/sign-on': {
    summary: "Get an account's ways of signing in",
    params: UserParams,
    reply: SignOnView,
  },
  'POST /second-factor': {
    summary: 'Get a key for your authenticator app. It counts once it is confirmed',
    body: Confirmation,
    reply: AuthenticatorKey,
  },
  'POST /second-factor/confirm': {
    summary: 'Turn on your second factor with a first code',
    body: z.object({ code: z.string().min(1) }),
    reply: RecoveryCodes,
  },
  'POST /second-factor/recovery-codes': {
    summary: 'Replace your recovery codes',
    body: Confirmation,
    reply: RecoveryCodes,
  },
  'DELETE /users/:id/second-factor': {
    summary: "Turn off an account's second factor",
    params: UserParams,
    body: Confirmation,
    reply: Nothing,
  },
  'POST /session/oidc': {
    summary: 'Start signing in with OpenID Connect: the browser goes to `url`',
    open: true,
    reply: Destination,
  },
  'POST /session/oidc/finish': {
    summary:
      'Finish signing in or linking, with the query that the provider sent the browser back with',
    open: true,
    body: z.object({ query: z.string() }),
    reply: SessionView,
  },
  'POST /identities/oidc': {
    summary: 'Start linking an OpenID Connect identity to your account: the browser goes to `url`',
    body: Confirmation,
    reply: Destination,
  },
  'POST /identities/ldap': {
    summary: 'Link an LDAP identity to your account',
    body: LdapLink,
    reply: Nothing,
  },
  'DELETE /users/:id/identities/:provider': {
    summary: 'Unlink an outside identity',
    params: UserParams.extend({ provider: Provider }),
    body: Confirmation,
    reply: Nothing,
  },
} satisfies CallTable;
