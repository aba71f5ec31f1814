import type { Filter } from 'mongodb';
import { z } from 'zod';
import { Follow } from '../../contracts/people/follows.ts';
import { Group } from '../../contracts/people/groups.ts';
import { Invitation } from '../../contracts/people/invitations.ts';
import { SshKey } from '../../contracts/people/keys.ts';
import { Newcomer } from '../../contracts/people/newcomers.ts';
import { Project } from '../../contracts/people/projects.ts';
import { Token } from '../../contracts/people/tokens.ts';
import { User } from '../../contracts/people/users.ts';
import { collection, hotCollection, IGNORE_CASE, UNIQUE } from './collection.ts';

/** Skips empty addresses, which commits may have: no user has one, and the partial index omits them. */
export function withAddress(addresses: readonly string[]): Filter<User> {
  return { emails: { $in: addresses.filter(Boolean) } };
}

const NewcomerRecord = Newcomer.extend({
  /** The id that their identity provider knows them by. */
  subject: z.string(),
  expires: z.date(),
});
export type NewcomerRecord = z.infer<typeof NewcomerRecord>;

const PasswordRecord = z.object({
  /** The user's id. */
  id: z.string(),
  hash: z.string(),
});
export type PasswordRecord = z.infer<typeof PasswordRecord>;

const PasswordReset = z.object({
  user: z.string(),
  digest: z.string(),
  /** The hash of the password that it replaces. Any other change of the password ends the link. */
  replaces: z.string(),
  created: z.date(),
});

export const RESET_SECONDS = 60 * 60;

/** It is in force only while its user `hasSecondFactor`. Until then it waits for a first code. */
const SecondFactorRecord = z.object({
  /** The user's id. */
  id: z.string(),
  sealedKey: z.string(),
  /** The time step of the last accepted code, so that no code is accepted twice. */
  lastStep: z.number(),
  /** Hashes of the unused recovery codes. */
  recoveryCodes: z.array(z.string()),
  /** Wrong codes since the last right one, and when the last was tried. */
  failures: z.int(),
  lastTry: z.number(),
});
export type SecondFactorRecord = z.infer<typeof SecondFactorRecord>;

const SessionRecord = z.object({
  /** A hash of the cookie. */
  id: z.string(),
  user: z.string(),
  csrf: z.string(),
  /** The hash of the token it was started with, if any. It ends with that token. */
  token: z.string().nullable(),
  expires: z.date(),
});
export type SessionRecord = z.infer<typeof SessionRecord>;

const TokenRecord = Token.extend({ hash: z.string() });
export type TokenRecord = z.infer<typeof TokenRecord>;

const InvitationRow = Invitation.extend({ digest: z.string(), expires: z.date() });
export type InvitationRow = z.infer<typeof InvitationRow>;

export const peopleSchemas = {
  users: collection(
    User,
    [{ 'unclaimed.email': 1 }, { sparse: true }],
    [{ id: 1 }, UNIQUE],
    [{ id: 1 }, { ...UNIQUE, name: 'id_any_case', collation: IGNORE_CASE }],
    // Service accounts have no address, and two empty lists would count as duplicates.
    [
      { emails: 1 },
      { ...UNIQUE, name: 'addresses', partialFilterExpression: { emails: { $gt: '' } } },
    ],
    [{ role: 1 }],
    [{ disabled: 1 }],
    [
      { 'identities.subject': 1 },
      { ...UNIQUE, partialFilterExpression: { 'identities.subject': { $gt: '' } } },
    ],
  ),

  newcomers: collection(
    NewcomerRecord,
    [{ id: 1 }, UNIQUE],
    [{ subject: 1 }, UNIQUE],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  invitations: collection(
    InvitationRow,
    [{ digest: 1 }, UNIQUE],
    [{ email: 1 }, UNIQUE],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  passwords: collection(PasswordRecord, [{ id: 1 }, UNIQUE]),

  passwordResets: collection(
    PasswordReset,
    [{ user: 1 }, UNIQUE],
    [{ digest: 1 }, UNIQUE],
    [{ created: 1 }, { expireAfterSeconds: RESET_SECONDS }],
  ),

  secondFactors: collection(SecondFactorRecord, [{ id: 1 }, UNIQUE]),

  sessions: hotCollection(
    SessionRecord,
    [{ id: 1 }, UNIQUE],
    [{ user: 1 }],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  tokens: collection(TokenRecord, [{ hash: 1 }, UNIQUE], [{ id: 1 }], [{ user: 1, id: 1 }]),

  sshKeys: collection(SshKey, [{ fingerprint: 1 }, UNIQUE], [{ id: 1 }], [{ user: 1, id: 1 }]),

  /** The server's own private keys, encrypted. */
  serverKeys: collection(z.object({ id: z.string(), sealed: z.string() }), [{ id: 1 }, UNIQUE]),

  groups: collection(Group, [{ id: 1 }, UNIQUE]),

  projects: collection(Project, [{ id: 1 }, UNIQUE]),

  follows: collection(Follow, [{ type: 1, id: 1, follower: 1 }, UNIQUE], [{ follower: 1 }]),
};
