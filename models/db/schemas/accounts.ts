import type { Filter } from 'mongodb';
import type { User } from '../../contracts/accounts/users.ts';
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
