// Finds someone in an LDAP directory, then checks their password by binding as them.
import {
  type Client,
  type Entry,
  Filter,
  FilterParser,
  InvalidCredentialsError,
  NoSuchObjectError,
} from 'ldapts';
import type { App } from '../../core/context.ts';
import type { LdapSettings } from '../../core/settings/provider-settings.ts';
import { withConnection } from './ldap-connection.ts';
import { causeOf, outage, type Profile, settingsOf, usesGroups } from './provider.ts';

/** Asks for no attributes (RFC 4511). */
const NO_ATTRIBUTES = ['1.1'];

function filterFrom(
  ldap: LdapSettings,
  key: 'user_filter' | 'group_filter',
  values: Record<string, string>,
): Filter {
  const text = ldap[key].replace(/\{(username|dn)\}/g, (_, name: string) =>
    Filter.escape(values[name] ?? ''),
  );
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

function comparable(dn: string): string {
  return dn.toLowerCase().replace(/(?<!\\)\s*([,=+])\s*/g, '$1');
}

/** The result code alone would not say which setting to look at. */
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
  username: string,
): Promise<Entry | null> {
  const { id_attribute, username_attribute, name_attribute, email_attribute } = ldap;
  const { searchEntries } = await client
    .search(ldap.user_base, {
      filter: filterFrom(ldap, 'user_filter', { username }),
      attributes: [id_attribute, username_attribute, name_attribute, email_attribute, 'memberOf'],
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
      filter: filterFrom(ldap, 'group_filter', { dn: entry.dn, username }),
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

async function identify(
  client: Client,
  ldap: LdapSettings,
  { username, password }: { username: string; password: string },
): Promise<Profile | null> {
  if (ldap.bind_dn) {
    await client
      .bind(ldap.bind_dn, ldap.bind_password)
      .catch(blame('ldap.bind_dn or ldap.bind_password'));
  }
  const entry = await findEntry(client, ldap, username);
  if (!entry) return null;
  const name = textOf(entry, ldap.username_attribute) ?? username;
  // Before the bind, after which the connection has only the person's own rights.
  const groups = new Set((await findGroups(client, ldap, entry, name)).map(comparable));
  if (!(await binds(client, entry.dn, password))) return null;

  const [id] = valuesOf(entry, ldap.id_attribute);
  if (!id) throw new Error(`your entry has no ${ldap.id_attribute}, which ldap.id_attribute names`);
  return {
    identity: { provider: 'ldap', subject: `ldap ${Buffer.from(id).toString('hex')}`, name },
    fullName: textOf(entry, ldap.name_attribute),
    email: textOf(entry, ldap.email_attribute),
    isIn: (group) => groups.has(comparable(group)),
  };
}

/** Null if the directory has nobody with that name and password. */
export async function askDirectory(
  app: App,
  login: { username: string; password: string },
): Promise<Profile | null> {
  const ldap = settingsOf(app.settings, 'ldap');
  try {
    return await withConnection(ldap, app.settings.data, (client) => identify(client, ldap, login));
  } catch (error) {
    throw outage(app, 'ldap', causeOf(error));
  }
}
