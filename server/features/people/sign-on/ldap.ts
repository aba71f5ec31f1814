// Finds someone in an LDAP directory, then checks their password by binding as them.

import {
  AndFilter,
  type Client,
  type Entry,
  EqualityFilter,
  Filter,
  FilterParser,
  InvalidCredentialsError,
  NoSuchObjectError,
} from 'ldapts';
import type { Identity } from '../../../../models/contracts/people/users.ts';
import { now } from '../../../core/clock.ts';
import type { App } from '../../../core/context.ts';
import type { LdapSettings } from '../../../core/settings/provider-settings.ts';
import { withConnection } from './ldap-connection.ts';
import { causeOf, outage, type Profile, settingsOf, usesGroups } from './provider.ts';

/** Asks for no attributes (RFC 4511). */
const NO_ATTRIBUTES = ['1.1'];

const SUBJECT_PREFIX = 'ldap ';

/** How Active Directory, 389 Directory Server and OpenLDAP mark an account that is switched off. */
const LOCKS: Record<string, (value: string) => boolean> = {
  userAccountControl: (flags) => (Number(flags) & 2) !== 0,
  nsAccountLock: (flag) => flag.toLowerCase() === 'true',
  pwdAccountLockedTime: (time) => time === '000001010000Z',
};

/** The values are escaped already. */
function filterFrom(
  ldap: LdapSettings,
  key: 'user_filter' | 'group_filter',
  values: Record<string, string>,
): Filter {
  const text = ldap[key].replace(/\{(username|dn)\}/g, (_, name: string) => values[name] ?? '');
  try {
    return FilterParser.parseString(text);
  } catch {
    throw new Error(`ldap.${key} is not a well-formed filter`);
  }
}

/** A server spells an attribute's name its own way, whatever was asked for. */
function valuesOf(entry: Entry, attribute: string): (string | Buffer)[] {
  const wanted = attribute.toLowerCase();
  return Object.entries(entry).flatMap(([name, values]): (string | Buffer)[] =>
    name.toLowerCase() === wanted ? [values].flat() : [],
  );
}

function textOf(entry: Entry, attribute: string): string | undefined {
  return valuesOf(entry, attribute)[0]?.toString();
}

function isLocked(entry: Entry): boolean {
  return Object.entries(LOCKS).some(([attribute, locks]) => locks(textOf(entry, attribute) ?? ''));
}

function comparable(dn: string): string {
  return dn.toLowerCase().replace(/(?<!\\)\s*([,=+])\s*/g, '$1');
}

/** Names the settings behind an error, which its result code alone would not. */
function blame(keys: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof NoSuchObjectError) throw new Error(`it has no entry at ${keys}`);
    if (error instanceof InvalidCredentialsError) throw new Error(`it does not accept ${keys}`);
    throw error;
  };
}

async function findEntry(
  client: Client,
  ldap: LdapSettings,
  filter: Filter,
): Promise<Entry | null> {
  const { id_attribute, username_attribute, name_attribute, email_attribute } = ldap;
  const named = [id_attribute, username_attribute, name_attribute, email_attribute];
  const { searchEntries } = await client
    .search(ldap.user_base, {
      filter,
      attributes: [...named, 'memberOf', ...Object.keys(LOCKS)],
      // Active Directory's objectGUID is bytes.
      explicitBufferAttributes: [id_attribute],
      sizeLimit: 2,
    })
    .catch(blame('ldap.user_base'));
  if (searchEntries.length > 1)
    throw new Error('ldap.user_filter finds several people by that name');
  return searchEntries[0] ?? null;
}

async function findGroups(
  client: Client,
  ldap: LdapSettings,
  entry: Entry,
  username: string,
): Promise<string[]> {
  if (!ldap.group_base || !usesGroups(ldap)) return valuesOf(entry, 'memberOf').map(String);
  const { searchEntries } = await client
    .search(ldap.group_base, {
      filter: filterFrom(ldap, 'group_filter', {
        dn: Filter.escape(entry.dn),
        username: Filter.escape(username),
      }),
      attributes: NO_ATTRIBUTES,
      paged: true,
    })
    .catch(blame('ldap.group_base'));
  return searchEntries.map(({ dn }) => dn);
}

async function binds(client: Client, dn: string, password: string): Promise<boolean> {
  // Without a password, a bind succeeds for any name, as an anonymous one (RFC 4513).
  if (password === '') return false;
  try {
    await client.bind(dn, password);
    return true;
  } catch (error) {
    if (error instanceof InvalidCredentialsError) return false;
    throw error;
  }
}

async function profileOf(
  client: Client,
  ldap: LdapSettings,
  entry: Entry,
  knownAs: string,
): Promise<Profile> {
  const name = textOf(entry, ldap.username_attribute) ?? knownAs;
  const groups = new Set((await findGroups(client, ldap, entry, name)).map(comparable));
  const [id] = valuesOf(entry, ldap.id_attribute);
  if (!id) throw new Error(`your entry has no ${ldap.id_attribute}, which ldap.id_attribute names`);
  const subject = SUBJECT_PREFIX + Buffer.from(id).toString('hex');
  return {
    identity: { provider: 'ldap', subject, name, signedIn: now() },
    fullName: textOf(entry, ldap.name_attribute),
    email: textOf(entry, ldap.email_attribute),
    isVerified: true,
    isIn: (group) => groups.has(comparable(group)),
  };
}

/** Runs `work` on a connection that is bound as Waggle's own account. */
async function withDirectory(
  app: App,
  work: (client: Client, ldap: LdapSettings) => Promise<Profile | null>,
): Promise<Profile | null> {
  const ldap = settingsOf(app.settings, 'ldap');
  try {
    return await withConnection(ldap, app.settings.data, async (client) => {
      if (ldap.bind_dn) {
        await client
          .bind(ldap.bind_dn, ldap.bind_password)
          .catch(blame('ldap.bind_dn or ldap.bind_password'));
      }
      return work(client, ldap);
    });
  } catch (error) {
    throw outage(app, 'ldap', causeOf(error));
  }
}

/** Null if the directory has nobody with that name and password. */
export function askDirectory(
  app: App,
  { username, password }: { username: string; password: string },
): Promise<Profile | null> {
  return withDirectory(app, async (client, ldap) => {
    const filter = filterFrom(ldap, 'user_filter', { username: Filter.escape(username) });
    const entry = await findEntry(client, ldap, filter);
    if (!entry) return null;
    // Read before the bind, after which the connection has only the person's own rights.
    const profile = await profileOf(client, ldap, entry, username);
    return (await binds(client, entry.dn, password)) ? profile : null;
  });
}

/** Null if the entry is gone or locked, or `user_filter` no longer matches it under any name. */
export function findInDirectory(app: App, { subject, name }: Identity): Promise<Profile | null> {
  return withDirectory(app, async (client, ldap) => {
    const value = Buffer.from(subject.slice(SUBJECT_PREFIX.length), 'hex');
    const filters = [
      new EqualityFilter({ attribute: ldap.id_attribute, value }),
      filterFrom(ldap, 'user_filter', { username: '*' }),
    ];
    const entry = await findEntry(client, ldap, new AndFilter({ filters }));
    return entry && !isLocked(entry) ? profileOf(client, ldap, entry, name) : null;
  });
}
