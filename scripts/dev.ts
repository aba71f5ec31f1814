// Runs the server from its sources and restarts it when they change. MongoDB stays up meanwhile.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { interrupted } from '../server/cli/interrupted.ts';
import { loadSettings, userFolders } from '../server/core/settings/load-settings.ts';
import { embedDatabase } from '../server/embedded/embedded-database.ts';

// Work in progress must not touch the data of a Waggle that this user really runs.
const data = process.env.WAGGLE_DATA ?? `${userFolders.data}-dev`;
const settings = loadSettings({ data }, process.env);
const embedded = settings.mongo_url
  ? null
  : await embedDatabase(settings, { attach: false, report: console.log });

const watch = ['watch', '--clear-screen=false', '--exclude', 'node_modules/**'];
const server = spawn('tsx', [...watch, 'scripts/dev-server.ts', ...process.argv.slice(2)], {
  stdio: 'inherit',
  env: { ...process.env, WAGGLE_DATA: data, WAGGLE_MONGO_URL: settings.mongo_url ?? embedded?.url },
});
void interrupted().then(() => server.kill());
await once(server, 'exit');
await embedded?.release();
