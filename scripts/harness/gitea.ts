import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chown, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Lifetime } from '../../server/core/lifetime.ts';
import { findProgram } from '../../server/core/programs.ts';
import { freePort, scratchFolder, startProgram, untilAnswering } from './processes.ts';

export const GITEA_PASSWORD = randomUUID();

/** Gitea refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : null;

/** Its defaults, but for what it would ask of other hosts. */
function settingsFor(port: number): string {
  return `
${NOBODY ? 'RUN_USER = nobody' : ''}
[security]
INSTALL_LOCK = true
[database]
DB_TYPE = sqlite3
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
LFS_START_SERVER = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
`;
}

/** A Gitea on loopback, with the users `author` and `reviewer`. Returns its address. */
export async function startGitea(lifetime: Lifetime): Promise<string> {
  const gitea = process.env.GITEA_BIN ?? findProgram(['gitea']);
  if (!gitea) throw new Error('This needs Gitea: put it on the PATH, or set GITEA_BIN.');
  const home = await scratchFolder(lifetime);
  const port = await freePort();
  const settings = join(home, 'app.ini');
  await writeFile(settings, settingsFor(port));
  if (NOBODY) for (const path of [home, settings]) await chown(path, NOBODY.uid, NOBODY.gid);

  const env = { PATH: process.env.PATH, HOME: home, GITEA_WORK_DIR: home };
  const options = { cwd: home, env: NOBODY ? { ...env, USER: 'nobody' } : env, ...NOBODY };
  const run = (...args: string[]): Promise<unknown> =>
    promisify(execFile)(gitea, ['--config', settings, ...args], options);
  await run('migrate');
  for (const user of ['author', 'reviewer']) {
    const account = [
      '--username',
      user,
      '--password',
      GITEA_PASSWORD,
      '--email',
      `${user}@example.com`,
    ];
    await run('admin', 'user', 'create', ...account, '--must-change-password=false');
  }
  startProgram(lifetime, [gitea, '--config', settings, 'web'], options);
  const url = `http://127.0.0.1:${port}`;
  await untilAnswering(`${url}/api/healthz`);
  return url;
}
