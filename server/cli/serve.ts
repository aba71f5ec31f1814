import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { contextFor, SYSTEM } from '../core/context.ts';
import { loadSettings, type SettingFlags } from '../core/settings/load-settings.ts';
import { setupLink } from '../features/people/index.ts';
import { type ServerOptions, startServer } from '../main.ts';
import { interrupted } from './interrupted.ts';
import { packagedClient, withAddressFlags, withStorageFlags } from './shared.ts';

async function serve(flags: SettingFlags, client: ServerOptions['client']): Promise<void> {
  // By default V8 lets the heap grow to three times its live size before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  const settings = loadSettings(flags, process.env);
  const server = await startServer(settings, { client, report: console.log });
  const stopRequested = interrupted();

  const link = await setupLink(contextFor(server.app, SYSTEM));
  console.log(`\nYour data is in ${settings.data}`);
  console.log(
    link
      ? `Waggle is running. Open this link to set it up:\n\n  ${link}\n`
      : `Waggle is running at ${server.url}\n`,
  );

  await stopRequested;
  await server.stop();
  // Socket.IO leaves a timer behind for each recent upgrade that was not its own.
  process.exit();
}

export function serveCommand(client: ServerOptions['client'] = packagedClient): Command {
  return withStorageFlags(withAddressFlags(new Command('serve')))
    .description('Run the server')
    .option('--require-login', 'make visitors sign in for everything, Git included')
    .action((flags: SettingFlags) => serve(flags, client));
}
