import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Unavailable } from '../core/errors.ts';
import type { Settings } from '../core/settings.ts';
import { defaultSearch, findMongod } from './find-mongod.ts';
import { socketFolder, tryLock } from './folder-lock.ts';
import { mongodUrl, startMongod } from './mongod.ts';

export interface DatabaseHandle {
  url: string;
  release(): Promise<void>;
}

export interface EmbeddingOptions {
  /** If a server already runs the database, use that one instead of refusing. */
  attach: boolean;
  report(step: string): void;
}

/** Runs MongoDB in the data folder, until released or until this process ends. */
export async function embedDatabase(
  { data, mongod }: Pick<Settings, 'data' | 'mongod'>,
  { attach, report }: EmbeddingOptions,
): Promise<DatabaseHandle> {
  const folder = join(data, 'mongodb');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const sockets = await socketFolder(folder);
  const url = mongodUrl(sockets);

  const unlock = await tryLock(sockets);
  if (!unlock && attach) return { url, release: sockets.remove };

  async function letGo(): Promise<void> {
    await unlock?.();
    await sockets.remove();
  }

  try {
    if (!unlock) {
      throw new Unavailable(
        `The data folder ${data} is in use by another Waggle: stop that one, or choose another folder with --data.`,
      );
    }
    const program = await findMongod(await defaultSearch(mongod, report));
    report('Starting MongoDB…');
    const running = await startMongod(program, folder, sockets);
    return { url, release: () => running.stop().then(letGo) };
  } catch (error) {
    await letGo();
    throw error;
  }
}
