import { join } from 'node:path';
import type { Command } from 'commander';
import { systemActor } from '../access/directory.ts';
import { type Context, contextFor } from '../core/context.ts';
import { NotFound } from '../core/errors.ts';
import { holdsInstallation } from '../core/installation.ts';
import { Lifetime } from '../core/lifetime.ts';
import { packageRoot } from '../core/package.ts';
import { loadSettings, type SettingFlags } from '../core/settings/load-settings.ts';
import { builtClient, type ClientApp } from '../http/pages/client-app.ts';
import { openApp } from '../main.ts';

export function withStorageFlags(command: Command): Command {
  return command
    .option('--data <folder>', 'where depots and the embedded database are kept')
    .option('--mongo-url <url>', 'an outside MongoDB replica set')
    .option('--mongod <program>', 'the mongod to embed');
}

export function withAddressFlags(command: Command): Command {
  return command
    .option('--host <host>', 'where to listen (default: 127.0.0.1)')
    .option('--port <port>', 'the port to listen on (default: 3000)')
    .option('--url <url>', 'the public address, for links and origin checks');
}

export function packagedClient(): Promise<ClientApp> {
  return builtClient(join(packageRoot, 'dist'));
}

/** Runs one command with full rights, beside a running server or without one. */
export function asSystem(
  flags: SettingFlags,
  work: (ctx: Context) => Promise<void>,
): Promise<void> {
  return Lifetime.during(async (lifetime) => {
    const settings = loadSettings(flags, process.env);
    const app = await openApp(settings, lifetime, { attach: true, report: console.error });
    await work(contextFor(app, await systemActor(app)));
  });
}

/** Requires an existing installation. Otherwise a mistyped folder would get a new, empty one. */
export function onExisting(
  flags: SettingFlags,
  work: (ctx: Context) => Promise<void>,
): Promise<void> {
  const { data } = loadSettings(flags, process.env);
  if (!holdsInstallation(data)) throw new NotFound(`There is no Waggle data in ${data}.`);
  return asSystem(flags, work);
}
