import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { BadRequest, hasCode, InvalidInput, messageOf } from './errors.ts';
import { parse } from './parse.ts';
import { type Settings, SettingsSchema } from './settings.ts';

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

const OVERRIDES: { key: string; variable: string; flag?: keyof SettingFlags }[] = [
  { key: 'host', variable: 'WAGGLE_HOST', flag: 'host' },
  { key: 'port', variable: 'WAGGLE_PORT', flag: 'port' },
  { key: 'url', variable: 'WAGGLE_URL', flag: 'url' },
  { key: 'trusted_proxies', variable: 'WAGGLE_TRUSTED_PROXIES' },
  { key: 'mongo_url', variable: 'WAGGLE_MONGO_URL', flag: 'mongoUrl' },
  { key: 'mongod', variable: 'WAGGLE_MONGOD', flag: 'mongod' },
  { key: 'admin_password', variable: 'WAGGLE_ADMIN_PASSWORD' },
  { key: 'mail.smtp_url', variable: 'WAGGLE_SMTP_URL' },
  { key: 'outbound.allow', variable: 'WAGGLE_OUTBOUND_ALLOW' },
  { key: 'log_level', variable: 'WAGGLE_LOG_LEVEL' },
  { key: 'security.require_login', variable: 'WAGGLE_REQUIRE_LOGIN', flag: 'requireLogin' },
];

type Tree = Record<string, unknown>;

function isTree(value: unknown): value is Tree {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Sets a dotted key, so that `{"a.b": 1}` means the same as `{"a": {"b": 1}}`. */
function assign(tree: Tree, key: string, value: unknown): void {
  if (isTree(value)) {
    for (const [name, inner] of Object.entries(value)) assign(tree, `${key}.${name}`, inner);
    return;
  }
  const [first = '', ...rest] = key.split('.');
  if (rest.length === 0) {
    tree[first] = value;
    return;
  }
  const branch = isTree(tree[first]) ? tree[first] : Object.create(null);
  tree[first] = branch;
  assign(branch, rest.join('.'), value);
}

/** Windows editors add a BOM, and PowerShell writes UTF-16. */
function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  return new TextDecoder().decode(bytes);
}

function readSettingsFile(file: string): Tree {
  try {
    const content: unknown = JSON.parse(decode(readFileSync(file)).trim() || 'null');
    if (isTree(content)) return content;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return {};
    throw new BadRequest(`Cannot read ${file}: ${messageOf(error)}.`);
  }
  // An empty file too: it may be what is left of one that required a login.
  throw new BadRequest(`${file} must hold a JSON object, such as {}.`);
}

/** A flag beats the environment, which beats `waggle.json` in the data folder. */
export function loadSettings(flags: SettingFlags, env: NodeJS.ProcessEnv): Settings {
  const data = resolve(flags.data || env.WAGGLE_DATA || userFolders.data);
  const file = join(data, 'waggle.json');
  const tree: Tree = Object.create(null);
  for (const [key, value] of Object.entries(readSettingsFile(file))) assign(tree, key, value);

  const origins = new Map<string, string>();
  for (const { key, variable, flag } of OVERRIDES) {
    const flagValue = flag && flags[flag];
    if (flag && flagValue !== undefined) {
      assign(tree, key, flagValue);
      origins.set(key, `--${flag.replace(/[A-Z]/g, '-$&').toLowerCase()}`);
    } else if (env[variable]) {
      assign(tree, key, env[variable]);
      origins.set(key, variable);
    }
  }

  try {
    return { ...parse(SettingsSchema, tree), data };
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    const lines = error.problems.map(
      ({ field, text }) =>
        `Bad setting ${origins.get(field.replace(/\.\d+$/, '')) ?? `${field} in ${file}`}: ${text}`,
    );
    throw new BadRequest(lines.join('\n'));
  }
}
