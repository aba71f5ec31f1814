import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import type { z } from 'zod';
import { leavesOf } from '../../../models/rules/facts.ts';
import { BadRequest, hasCode, InvalidInput, messageOf } from '../errors.ts';
import { parse } from '../parse.ts';
import { decodeText } from '../text.ts';
import { type GivenSettings, MEANINGLESS_KEYS, type Settings, SettingsSchema } from './settings.ts';

export const userFolders = envPaths('waggle', { suffix: '' });

export interface SettingFlags {
  data?: string;
  host?: string;
  port?: string;
  url?: string;
  mongoUrl?: string;
  mongod?: string;
  requireLogin?: boolean;
}

export const OVERRIDES: { key: string; variable: string; flag?: keyof SettingFlags }[] = [
  { key: 'host', variable: 'WAGGLE_HOST', flag: 'host' },
  { key: 'port', variable: 'WAGGLE_PORT', flag: 'port' },
  { key: 'url', variable: 'WAGGLE_URL', flag: 'url' },
  { key: 'ssh.port', variable: 'WAGGLE_SSH_PORT' },
  { key: 'ssh.url', variable: 'WAGGLE_SSH_URL' },
  { key: 'trusted_proxies', variable: 'WAGGLE_TRUSTED_PROXIES' },
  { key: 'mongo_url', variable: 'WAGGLE_MONGO_URL', flag: 'mongoUrl' },
  { key: 'mongod', variable: 'WAGGLE_MONGOD', flag: 'mongod' },
  { key: 'admin_password', variable: 'WAGGLE_ADMIN_PASSWORD' },
  { key: 'oidc.client_secret', variable: 'WAGGLE_OIDC_CLIENT_SECRET' },
  { key: 'ldap.bind_password', variable: 'WAGGLE_LDAP_BIND_PASSWORD' },
  { key: 'mail.smtp_url', variable: 'WAGGLE_SMTP_URL' },
  { key: 'outbound.allow', variable: 'WAGGLE_OUTBOUND_ALLOW' },
  { key: 'log_level', variable: 'WAGGLE_LOG_LEVEL' },
  { key: 'security.require_login', variable: 'WAGGLE_REQUIRE_LOGIN', flag: 'requireLogin' },
];

export const SETTINGS_FILE = 'waggle.json';

type Tree = Record<string, unknown>;

function isTree(value: unknown): value is Tree {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Sets a dotted key, so that `{"a.b": 1}` means the same as `{"a": {"b": 1}}`. */
function assign(tree: Tree, key: string, value: unknown): void {
  const [first = '', ...rest] = key.split('.');
  if (rest.length === 0) {
    tree[first] = value;
    return;
  }
  const branch = isTree(tree[first]) ? tree[first] : Object.create(null);
  tree[first] = branch;
  assign(branch, rest.join('.'), value);
}

/** V8 quotes the text around a JSON error, and that may be a password. */
function withoutQuotation(message: string): string {
  return message.replace(/, (\.{3})?".*is not valid JSON$/s, '');
}

export function readSettingsFile(file: string): Tree {
  try {
    const content: unknown = JSON.parse(decodeText(readFileSync(file)).trim() || 'null');
    if (isTree(content)) return content;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return {};
    throw new BadRequest(`Cannot read ${file}: ${withoutQuotation(messageOf(error))}.`);
  }
  // An empty file is refused too: it may be a truncated one that required a login.
  throw new BadRequest(`${file} must hold a JSON object, such as {}.`);
}

/** Fills in the defaults. Of two values for one key, the later counts. */
export function parseSettings(
  values: Iterable<readonly [key: string, value: unknown]>,
): z.infer<typeof SettingsSchema> {
  const tree: Tree = Object.create(null);
  for (const [key, value] of values) assign(tree, key, value);
  return parse(SettingsSchema, tree);
}

export function valuesIn(given: GivenSettings): [key: string, value: unknown][] {
  return [...given].map(([key, { value }]) => [key, value]);
}

function readGiven(file: string, flags: SettingFlags, env: NodeJS.ProcessEnv): GivenSettings {
  const given = new Map(
    leavesOf(readSettingsFile(file)).map(([key, value]) => [key, { value, origin: SETTINGS_FILE }]),
  );
  for (const { key, variable, flag } of OVERRIDES) {
    const value = flag && flags[flag];
    if (flag && value !== undefined) {
      given.set(key, { value, origin: `--${flag.replace(/[A-Z]/g, '-$&').toLowerCase()}` });
    } else if (env[variable]) {
      given.set(key, { value: env[variable], origin: variable });
    }
  }
  return given;
}

/** A flag beats the environment, which beats `waggle.json` in the data folder. */
export function loadSettings(flags: SettingFlags, env: NodeJS.ProcessEnv): Settings {
  const data = resolve(flags.data || env.WAGGLE_DATA || userFolders.data);
  const file = join(data, SETTINGS_FILE);
  const given = readGiven(file, flags, env);

  try {
    const reread = (): Settings => loadSettings({ ...flags, data }, env);
    return { ...parseSettings(valuesIn(given)), data, given, reread };
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    const lines = error.problems.map(({ field, text }) => {
      const origin = given.get(field.replace(/\.\d+$/, ''))?.origin ?? SETTINGS_FILE;
      const name = origin === SETTINGS_FILE ? `${field} in ${file}` : origin;
      return `Bad setting ${name}: ${MEANINGLESS_KEYS.get(field) ?? text}`;
    });
    throw new BadRequest(lines.join('\n'));
  }
}
