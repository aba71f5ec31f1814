import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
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
  /** The oldest major version that can open the data. */
  oldest: number;
  lacksAvx: boolean;
  report(step: string): void;
}

/** MongoDB cannot open what a later version wrote. Only its storage engine's version is on record. */
export async function oldestMajorFor(files: string): Promise<number> {
  const turtle = await readFile(join(files, 'WiredTiger.turtle'), 'utf8').catch(() => '');
  const [, major = 0, minor = 0] = /major=(\d+),minor=(\d+)/.exec(turtle)?.map(Number) ?? [];
  if (major > 11 || (major === 11 && minor >= 3)) return 8;
  return major === 11 ? 7 : OLDEST_MAJOR;
}

async function lacksAvx(): Promise<boolean> {
  const processors = await readFile('/proc/cpuinfo', 'utf8').catch(() => '');
  const flags = /^flags\s*:(.*)$/m.exec(processors)?.[1];
  return flags !== undefined && !flags.split(' ').includes('avx');
}

export async function defaultSearch(
  named: string | undefined,
  report: Search['report'],
  oldest = OLDEST_MAJOR,
): Promise<Search> {
  return {
    named,
    path: process.env.PATH ?? '',
    cache: userFolders.cache,
    download: downloadUrl(await thisMachine()),
    oldest,
    lacksAvx: await lacksAvx(),
    report,
  };
}

async function isUsable(program: string, { oldest }: Search): Promise<boolean> {
  const { stdout } = await run(program, ['--version']).catch(() => ({ stdout: '' }));
  return Number(/^db version v(\d+)/.exec(stdout)?.[1]) >= oldest;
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
      if (await isUsable(join(folder, 'bin', 'mongod'), search)) return;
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
    if (await isUsable(named, search)) return named;
    throw new Unavailable(
      `WAGGLE_MONGOD names ${search.named}, which is not a working mongod ${search.oldest} or later.`,
    );
  }
  const onPath = findProgram(['mongod'], search.path);
  if (onPath && (await isUsable(onPath, search))) return onPath;
  if (search.lacksAvx) {
    throw new Unavailable(
      'MongoDB needs a processor with AVX, and this one has none: give a virtual machine the processor type "host", or set WAGGLE_MONGO_URL to a MongoDB on another machine.',
    );
  }
  return cachedMongod(search);
}
