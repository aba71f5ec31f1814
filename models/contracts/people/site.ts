import { z } from 'zod';
import { blankable, type CallTable, Flag, Nothing } from '../primitives.ts';
import { NewUser } from './users.ts';

export const SessionUser = z.object({
  id: z.string(),
  User: z.string(),
  FullName: z.string(),
  Email: z.string(),
  Type: z.enum(['standard', 'service']),
  isAdmin: z.boolean(),
  isSuper: z.boolean(),
  addProjectAllowed: z.boolean(),
  addGroupAllowed: z.boolean(),
  groups: z.array(z.string()),
});
export type SessionUser = z.infer<typeof SessionUser>;

export const SessionView = z.object({
  user: z.array(SessionUser),
  /** Sent back as `X-CSRF-Token` with every write that relies on the session cookie. */
  csrf: z.string().nullable(),
});
export type SessionView = z.infer<typeof SessionView>;

/** The settings that the browser needs, sent with the page. */
export const PageConfig = z.object({
  url: z.string(),
  needsSetup: z.boolean(),
  security: z.object({ require_login: z.boolean() }),
  /** The name of each identity provider that is set up. */
  providers: z.object({ oidc: z.string().nullable(), ldap: z.string().nullable() }),
  users: z.object({ display_fullname: z.boolean() }),
  reviews: z.object({
    disable_approve_when_tasks_open: z.boolean(),
    more_context_lines: z.int(),
    max_bottom_context_lines: z.int(),
    expand_group_reviewers: z.boolean(),
    cleanup: z.object({ mode: z.enum(['user', 'auto']), default: z.boolean() }),
  }),
  diffs: z.object({ max_diffs: z.int() }),
  workflow: z.object({ enabled: z.boolean() }),
  mail: z.object({ enabled: z.boolean() }),
  mentions: z.object({
    mode: z.enum(['global', 'projects', 'disabled']),
    user_exclude_list: z.array(z.string()),
    group_exclude_list: z.array(z.string()),
  }),
  comments: z.object({ threading: z.object({ max_depth: z.int() }) }),
  limits: z.object({ attachment_bytes: z.int(), editor_bytes: z.int() }),
});
export type PageConfig = z.infer<typeof PageConfig>;

export const SiteView = z.object({
  requireLogin: z.boolean(),
  /** A flag, variable or settings file decides `requireLogin`, so the app cannot. */
  requireLoginIsFixed: z.boolean(),
  /** Whether other machines can reach the server, as far as it can tell. */
  reachable: z.boolean(),
  userCount: z.int(),
});
export type SiteView = z.infer<typeof SiteView>;

export const SetupInput = NewUser.omit({ role: true }).extend({
  token: z.string(),
  requireLogin: Flag.default(true),
});
export type SetupInput = z.infer<typeof SetupInput>;

export const LoginInput = z.object({
  username: z.string().trim().min(1),
  password: z.string().min(1),
  /** From the authenticator app, or a recovery code. A login that needs one fails on this field. */
  code: blankable(z.string()),
});
export type LoginInput = z.infer<typeof LoginInput>;

const Site = z.object({ site: SiteView });

export const siteCalls = {
  'GET /session': { summary: 'Who is signed in', open: true, reply: SessionView },
  'POST /session': {
    summary: 'Sign in',
    open: true,
    body: LoginInput,
    reply: SessionView,
  },
  'DELETE /session': { summary: 'Sign out', open: true, reply: Nothing },
  'POST /setup': {
    summary: 'Create the first administrator, with the token from the set-up link',
    open: true,
    body: SetupInput,
    reply: SessionView,
  },
  'GET /site': { summary: 'Get the state of the installation', reply: Site },
  'PATCH /site': {
    summary: 'Choose whether visitors must sign in',
    body: z.object({ requireLogin: Flag }),
    reply: Site,
  },
} satisfies CallTable;
