import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { hasCode } from '../../core/errors.ts';
import { Failure } from './failure.ts';

const Login = z.object({ server: z.string(), user: z.string(), token: z.string() });
export type Login = z.infer<typeof Login>;

const FILE = join(envPaths('waggle', { suffix: '' }).config, 'logins.json');

/** An address as people type or paste it, without a slash at its end. */
export function serverAddress(text: string): string {
  const typed = text.trim();
  const whole = typed.includes('://') ? typed : `https://${typed}`;
  const url = URL.canParse(whole) ? new URL(whole) : null;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Failure('usage', `${typed} is not an http or https address.`);
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

function storedLogins(): Login[] {
  try {
    // The decoder drops a BOM.
    const text = new TextDecoder().decode(readFileSync(FILE));
    return z.object({ logins: z.array(Login) }).parse(JSON.parse(text)).logins;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return [];
    throw new Failure('notLoggedIn', `${FILE} cannot be read. Delete it, and log in again.`);
  }
}

export function storeLogin(login: Login): void {
  const logins = [login, ...storedLogins().filter(({ server }) => server !== login.server)];
  const tempFile = `${FILE}.${process.pid}`;
  mkdirSync(dirname(FILE), { recursive: true });
  writeFileSync(tempFile, `${JSON.stringify({ logins }, null, 2)}\n`, { mode: 0o600 });
  renameSync(tempFile, FILE);
}

function knownLogins(): Login[] {
  const { WAGGLE_SERVER: server, WAGGLE_USER: user, WAGGLE_TOKEN: token } = process.env;
  return server && user && token
    ? [{ server: serverAddress(server), user, token }]
    : storedLogins();
}

/** The login for the named server, or else for one of these remotes, or else the latest. */
export function chooseLogin(named: string | undefined, remotes: readonly string[]): Login {
  const logins = knownLogins();
  const wanted = named && serverAddress(named);
  const hosts = ({ server }: Login): boolean =>
    remotes.some((remote) => remote.startsWith(`${server}/git/`));
  const login = wanted
    ? logins.find(({ server }) => server === wanted)
    : (logins.find(hosts) ?? logins[0]);
  if (login) return login;
  throw new Failure('notLoggedIn', `You are not logged in. Run: waggle login ${wanted || '<url>'}`);
}

export function authorization({ user, token }: Login): string {
  return `Basic ${Buffer.from(`${user}:${token}`).toString('base64')}`;
}
