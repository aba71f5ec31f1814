import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { messageOf, Unavailable } from '../core/errors.ts';
import { findProgram } from '../core/programs.ts';
import { userFolders } from '../core/settings/load-settings.ts';
import { downloadMongod, downloadUrl, thisMachine } from './download-mongod.ts';
import { socketFolder, tryLock } from './folder-lock.ts';

const run = promisify(execFile);

const SERIES = '8.0';
const OLDEST_MAJOR = 6;

/** Where to look for `mongod`, and where to get one from. */
export interface Search {
  /** The `mongod` setting. */
  named: string | undefined;
  path: string;
  cache: string;
  download: string | null;
  report(step: string): void;
}

export async function defaultSearch(
  named: string | undefined,
  report: Search['report'],
): Promise<Search> {
  const download = downloadUrl(await thisMachine());
  return { named, path: process.env.PATH ?? '', cache: userFolders.cache, download, report };
}

async function isUsable(program: string): Promise<boolean> {
  const { stdout } = await run(program, ['--version']).catch(() => ({ stdout: '' }));
  return Number(/^db version v(\d+)/.exec(stdout)?.[1]) >= OLDEST_MAJOR;
}

interface Source {
  name: string;
  install(folder: string): Promise<unknown>;
}

function sourcesOf({ path, download, report }: Search): Source[] {
  const sources: Source[] = [];
  const conda = findProgram(['micromamba', 'mamba', 'conda'], path);
  if (conda) {
    const options = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
    sources.push({
      name: 'conda-forge',
      install: (folder) => run(conda, ['create', ...options, '-p', folder, `mongodb=${SERIES}`]),
    });
  }
  if (download) {
    sources.push({
      name: new URL(download).host,
      install: (folder) => downloadMongod(download, folder, report),
    });
  }
  return sources;
}

async function install(search: Search, folder: string): Promise<void> {
  const failures: string[] = [];
  for (const source of sourcesOf(search)) {
    search.report(`Installing MongoDB ${SERIES} from ${source.name} (about 100 MB, only once)…`);
    await rm(folder, { recursive: true, force: true });
    try {
      await source.install(folder);
      if (await isUsable(join(folder, 'bin', 'mongod'))) return;
      failures.push(`${source.name}: its mongod does not run here`);
    } catch (error) {
      failures.push(`${source.name}: ${messageOf(error).trim().split('\n').at(-1)}`);
    }
  }
  const reasons = failures.length > 0 ? ` (${failures.join('; ')})` : '';
  throw new Unavailable(
    `Waggle could not get MongoDB${reasons}: install MongoDB ${SERIES} or micromamba, or set WAGGLE_MONGOD or WAGGLE_MONGO_URL.`,
  );
}

async function cachedMongod(search: Search): Promise<string> {
  const folder = join(search.cache, `mongodb-${SERIES}`);
  // Written last, so that an install that was cut short is done again.
  const marker = join(folder, 'complete');

  await mkdir(search.cache, { recursive: true });
  const sockets = await socketFolder(search.cache);
  try {
    while (!existsSync(marker)) {
      const unlock = await tryLock(sockets);
      if (!unlock) {
        await sleep(500);
        continue;
      }
      await install(search, folder)
        .then(() => writeFile(marker, ''))
        .finally(unlock);
    }
  } finally {
    await sockets.remove();
  }
  return join(folder, 'bin', 'mongod');
}

/** The `mongod` to embed: the one named, one on the search path, or one installed for this user. */
export async function findMongod(search: Search): Promise<string> {
  if (search.named) {
    const named = findProgram([search.named], search.path) ?? resolve(search.named);
    if (await isUsable(named)) return named;
    throw new Unavailable(
      `WAGGLE_MONGOD names ${search.named}, which is not a working mongod ${OLDEST_MAJOR} or later.`,
    );
  }
  const onPath = findProgram(['mongod'], search.path);
  return onPath && (await isUsable(onPath)) ? onPath : cachedMongod(search);
}
