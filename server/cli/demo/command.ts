import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { Lifetime } from '../../core/lifetime.ts';
import { loadSettings, type SettingFlags } from '../../core/settings/load-settings.ts';
import { startServer } from '../../main.ts';
import { interrupted } from '../interrupted.ts';
import { packagedClient, withAddressFlags } from '../shared.ts';
import { ACCOUNTS, createDemoAccounts } from './accounts.ts';
import { ongoingWork } from './ongoing.ts';
import { seedDemo } from './seed.ts';

const PAUSE_MS = 5000;

/** The demo must never reach real data, so it keeps only these environment variables. */
function demoEnvironment(): NodeJS.ProcessEnv {
  const { WAGGLE_HOST, WAGGLE_PORT, WAGGLE_URL, WAGGLE_MONGOD, WAGGLE_LOG_LEVEL } = process.env;
  return { WAGGLE_HOST, WAGGLE_PORT, WAGGLE_URL, WAGGLE_MONGOD, WAGGLE_LOG_LEVEL };
}

function runDemo(flags: SettingFlags): Promise<void> {
  return Lifetime.during(async (lifetime) => {
    const data = await mkdtemp(join(tmpdir(), 'waggle-demo-'));
    lifetime.onEnd(() => rm(data, { recursive: true, force: true }));
    const settings = loadSettings({ ...flags, data }, demoEnvironment());
    const server = await startServer(settings, { client: packagedClient, report: console.log });
    lifetime.onEnd(server.stop);
    const stopRequested = interrupted();

    console.log('Making the demo repository and its reviews…');
    const demoUsers = await createDemoAccounts(server.app);
    await seedDemo(demoUsers);
    const work = ongoingWork(demoUsers);
    lifetime.repeat(PAUSE_MS, () => work.next().catch(console.error));

    console.log(`\nThe demo is running at ${server.url}\n`);
    console.log(`  Accounts: ${ACCOUNTS.map(({ User }) => User).join(', ')}`);
    console.log(`  Password: ${demoUsers.password}\n`);
    console.log('Ctrl+C stops it and deletes everything in it.');
    await stopRequested;
  });
}

export function demoCommand(): Command {
  return withAddressFlags(new Command('demo'))
    .description('Run a throwaway server with demo accounts, reviews and ongoing activity')
    .action(runDemo);
}
