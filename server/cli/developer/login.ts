import { hostname } from 'node:os';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { call } from './api.ts';
import { developerCommand } from './command.ts';
import { Failure } from './failure.ts';
import { type Login, serverAddress, storeLogin } from './logins.ts';
import { type OutputFlags, paint, print } from './output.ts';

interface LoginFlags extends OutputFlags {
  user?: string;
  passwordStdin?: boolean;
}

const TOKEN = /^wgl_[\w-]{43}$/;

/** Secrets are never taken from an argument, which every user of the machine could read. */
async function askCredentials({ user, passwordStdin }: LoginFlags): Promise<[string, string]> {
  if (user && passwordStdin) {
    return [user, (await text(process.stdin)).replace(/\r?\n$/, '')];
  }
  if (passwordStdin || !process.stdin.isTTY) {
    throw new Failure('usage', 'Without a terminal, give both --user and --password-stdin.');
  }
  // Loaded late, so that no other command waits for them.
  const { default: input } = await import('@inquirer/input');
  const { default: password } = await import('@inquirer/password');
  const terminal = { output: process.stderr };
  try {
    return [
      user ?? (await input({ message: 'User name:', required: true }, terminal)),
      await password({ message: 'Password or token:' }, terminal),
    ];
  } catch {
    throw new Failure('usage', 'The login was cancelled.');
  }
}

/** A password is traded for a token, so that it is never stored. */
async function tokenFor(given: Login): Promise<string> {
  if (TOKEN.test(given.token.trim())) return given.token.trim();
  const body = { name: `Command line on ${hostname()}` };
  const [made] = (await call(given, 'POST /tokens', { body })).tokens;
  if (!made) throw new Failure('refused', 'The server made no token.');
  return made.token;
}

async function logIn(address: string, flags: LoginFlags): Promise<void> {
  const server = serverAddress(address);
  const [name, secret] = await askCredentials(flags);
  const given = { server, user: name.trim(), token: secret };
  const login = { ...given, token: await tokenFor(given) };
  // The server's spelling of the user name is stored, since reviews use that one.
  const user = (await call(login, 'GET /session', {})).user[0]?.id ?? login.user;
  storeLogin({ ...login, user });
  print(flags, { server, user }, [`Logged in to ${server} as ${paint('bold', user)}.`]);
}

export function loginCommand(): Command {
  return developerCommand('login', 'Log in to a server, and keep a token for it', logIn)
    .argument('<url>', "the server's address")
    .option('--user <name>', 'your user name')
    .option('--password-stdin', 'read your password or a token from standard input');
}
