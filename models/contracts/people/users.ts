import { z } from 'zod';
import {
  blankable,
  type CallTable,
  forSwarm,
  Id,
  Label,
  listOf,
  Nothing,
  Time,
} from '../primitives.ts';
import { HandoverPreview, Successor } from './handover.ts';

export const Role = z.enum(['user', 'admin', 'super']);
export type Role = z.infer<typeof Role>;

export const Absence = z.object({
  /** Null while nobody knows when they are back. */
  until: Time.nullable(),
  note: z.string(),
});
export type Absence = z.infer<typeof Absence>;

export const Provider = z.enum(['oidc', 'ldap']);
export type Provider = z.infer<typeof Provider>;

/** Someone whom an identity provider knows. */
export const Identity = z.object({
  provider: Provider,
  /** The provider's permanent id for them. Only this links them to an account. */
  subject: z.string(),
  /** Their user name there, when they were linked. */
  name: z.string(),
  /** When they last signed in through the provider. */
  signedIn: Time,
  /** The directory no longer has them, or no longer lets them in. */
  removed: z.literal(true).optional(),
});
export type Identity = z.infer<typeof Identity>;

export const User = z.object({
  id: z.string(),
  fullName: z.string(),
  /** Commits with any of these addresses are the user's. The first is the main one. */
  emails: z.array(z.string()),
  role: Role,
  /** Names an uploaded picture, and changes with it. */
  avatar: z.string().nullable(),
  away: Absence.nullable(),
  created: Time,
  /** A program's account: it has tokens, but no password and no address. */
  service: z.literal(true).optional(),
  disabled: z.boolean().optional(),
  hasSecondFactor: z.boolean().optional(),
  /** It came with an import, and nobody can sign in to it yet. `email` is what the host gave. */
  unclaimed: z.object({ email: z.string().nullable() }).optional(),
  /** At most one of each provider. */
  identities: z.array(Identity).optional(),
});
export type User = z.infer<typeof User>;

export const UserView = z.object({
  id: z.string(),
  type: z.enum(['standard', 'service']),
  fullName: z.string(),
  /** Visitors who are not signed in get no addresses. */
  email: z.string().nullable(),
  emails: z.array(z.string()),
  role: Role,
  avatar: z.string().nullable(),
  /** Null once the time of return has passed. */
  away: Absence.nullable(),
  created: Time,
  disabled: z.boolean(),
  unclaimed: z.literal(true).optional(),
  // The names under which the create call takes the same values.
  User: z.string(),
  FullName: z.string(),
  Email: z.string().nullable(),
  update: forSwarm(z.string()),
  access: forSwarm(z.string()),
  jobView: forSwarm(z.null()),
  password: forSwarm(z.null()),
  authMethod: forSwarm(z.string()),
  reviews: forSwarm(z.array(z.string())),
});
export type UserView = z.infer<typeof UserView>;

export const UserId = z
  .string()
  .trim()
  .normalize('NFC')
  .max(64)
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u,
    'Use letters, digits, dots, dashes and underscores, and start with a letter or digit.',
  )
  .refine((id) => !/^swarm-(group|project)-/i.test(id), 'That prefix is reserved.');

// Commits carry addresses such as root@localhost, so a dot in the domain is not asked for.
export const Email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s\p{Cc}@<>]+@[^\s\p{Cc}@<>]+$/u, 'Must be a mail address.');

export const Password = z.string().min(8, 'Use at least 8 characters.').max(1024);

export const NewUser = z.object({
  User: UserId,
  FullName: blankable(Label),
  Email,
  Password,
  role: blankable(Role),
});
export type NewUser = z.infer<typeof NewUser>;

export const UserEdit = z.object({
  fullName: Label.optional(),
  emails: z.array(Email).min(1, 'Give at least one address.').max(20).optional(),
  role: Role.optional(),
  away: Absence.extend({ note: z.string().trim().max(200).default('') })
    .nullable()
    .optional(),
  access: z
    .string()
    .regex(/^\d{4}\D/, 'Rights are set by role.')
    .optional()
    .describe("Swarm's time of last access. It is ignored, so that a user can be sent back whole."),
});
export type UserEdit = z.infer<typeof UserEdit>;

export const PasswordChange = z.object({
  password: Password,
  /** Needed to change one's own password, but not for an administrator's reset. */
  currentPassword: z.string().optional(),
});
export type PasswordChange = z.infer<typeof PasswordChange>;

export const UserFilter = z.object({
  ids: listOf(z.string()).optional(),
  /** Only the members of this group, and of its subgroups. */
  group: blankable(z.string()),
  max: blankable(Id),
});
export type UserFilter = z.infer<typeof UserFilter>;

export const UserParams = z.object({ id: z.string() });
export const Users = z.object({ users: z.array(UserView) });

export const userCalls = {
  'GET /users': {
    summary: 'List users',
    query: UserFilter,
    reply: Users,
  },
  'GET /users/:id': { summary: 'Get a user', params: UserParams, reply: Users },
  'POST /users': { summary: 'Create a user', grantsAccess: true, body: NewUser, reply: Users },
  'PATCH /users/:id': {
    summary: "Change a user's name, addresses or role",
    params: UserParams,
    body: UserEdit,
    reply: Users,
  },
  'PUT /users/:id/password': {
    summary: 'Change a password',
    params: UserParams,
    body: PasswordChange,
    reply: Nothing,
  },
  'POST /users/:id/disable': {
    summary: 'Disable an account, which ends its sign-ins, tokens and sockets',
    params: UserParams,
    reply: Users,
  },
  'POST /users/:id/enable': {
    summary: 'Enable an account again',
    params: UserParams,
    reply: Users,
  },
  'PUT /users/:id/avatar': {
    summary: "Upload a user's picture: PNG, JPEG, GIF or WebP",
    params: UserParams,
    body: z.object({ file: z.file() }),
    reply: Users,
  },
  'DELETE /users/:id/avatar': {
    summary: "Go back to the picture that is drawn from a user's name",
    params: UserParams,
    reply: Users,
  },
  'GET /users/:id/avatar': {
    summary: "Get a user's uploaded picture",
    params: UserParams,
    query: z.object({ v: blankable(z.string()) }),
    reply: z.file(),
  },
  'GET /users/:id/handover': {
    summary: 'Tell what a handover would move, and what it could not',
    internal: true,
    params: UserParams,
    query: Successor,
    reply: HandoverPreview,
  },
  'POST /users/:id/handover': {
    summary: "Give a leaver's open reviews, and their duties and ownerships, to someone else",
    params: UserParams,
    body: Successor,
    reply: z.object({
      /** Set if anything could not move. */
      stays: HandoverPreview.shape.stays.optional(),
      reviews: z.int(),
      projects: z.int(),
      groups: z.int(),
      workflows: z.int(),
      tests: z.int(),
    }),
  },
} satisfies CallTable;
