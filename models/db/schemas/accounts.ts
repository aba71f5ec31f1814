import type { Filter } from 'mongodb';
import type { Newcomer } from '../../contracts/people/newcomers.ts';
import type { User } from '../../contracts/people/users.ts';
import type {
  PasswordRecord,
  PreferencesRecord,
  SecondFactorRecord,
  SessionRecord,
  TokenRecord,
} from '../records.ts';
import { collection, IGNORE_CASE, Mixed, UNIQUE } from './collection.ts';

/** A commit's address may be empty. Nobody has that one, and the index cannot be asked for it. */
export function withAddress(addresses: readonly string[]): Filter<User> {
  return { emails: { $in: addresses.filter(Boolean) } };
}

export interface NewcomerRecord extends Newcomer {
  /** That of their identity. */
  subject: string;
  expires: Date;
}

export const accountSchemas = {
  users: collection<User>(
    {
      id: String,
      fullName: String,
      emails: [String],
      role: String,
      avatar: String,
      away: Mixed,
      created: Number,
      service: Boolean,
      disabled: Boolean,
      hasSecondFactor: Boolean,
      identities: Mixed,
    },
    [{ id: 1 }, UNIQUE],
    [{ id: 1 }, { ...UNIQUE, name: 'id_any_case', collation: IGNORE_CASE }],
    // Service accounts have no address, and two empty lists would count as the same.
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

  newcomers: collection<NewcomerRecord>(
    {
      id: Number,
      subject: String,
      name: String,
      fullName: String,
      email: String,
      isVerified: Boolean,
      asked: Number,
      expires: Date,
    },
    [{ id: 1 }, UNIQUE],
    [{ subject: 1 }, UNIQUE],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  passwords: collection<PasswordRecord>({ id: String, hash: String }, [{ id: 1 }, UNIQUE]),

  secondFactors: collection<SecondFactorRecord>(
    {
      id: String,
      sealedKey: String,
      lastStep: Number,
      recoveryCodes: [String],
      failures: Number,
      lastTry: Number,
    },
    [{ id: 1 }, UNIQUE],
  ),

  sessions: collection<SessionRecord>(
    { id: String, user: String, csrf: String, token: String, expires: Date },
    [{ id: 1 }, UNIQUE],
    [{ user: 1 }],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  tokens: collection<TokenRecord>(
    {
      id: Number,
      user: String,
      name: String,
      hash: String,
      created: Number,
      lastUsed: Number,
      readOnly: Boolean,
      depots: Mixed,
      expires: Number,
    },
    [{ hash: 1 }, UNIQUE],
    [{ id: 1 }],
    [{ user: 1, id: 1 }],
  ),

  preferences: collection<PreferencesRecord>({ id: String, chosen: Mixed }, [{ id: 1 }, UNIQUE]),
};
