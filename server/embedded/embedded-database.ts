import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, Unavailable } from '../core/errors.ts';
import { Lifetime } from '../core/lifetime.ts';
import type { Settings } from '../core/settings/settings.ts';
import { defaultSearch, findMongod, oldestMajorFor } from './find-mongod.ts';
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

const WATCH_MS = 1000;

/** Runs MongoDB in the data folder, until released or until this process ends. */
export function embedDatabase(
  { data, mongod }: Pick<Settings, 'data' | 'mongod'>,
  { attach, report }: EmbeddingOptions,
): Promise<DatabaseHandle> {
  return Lifetime.start(async (lifetime) => {
    const folder = join(data, 'mongodb');
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const sockets = lifetime.keep(await socketFolder(folder), ({ remove }) => remove());
    const handle: DatabaseHandle = { url: mongodUrl(sockets), release: () => lifetime.end() };

    const unlock = await tryLock(sockets);
    if (!unlock && attach) return handle;
    if (!unlock) {
      throw new Unavailable(
        `The data folder ${data} is in use by another Waggle: stop that one, or choose another folder with --data.`,
      );
    }
    lifetime.onEnd(unlock);

    const oldest = await oldestMajorFor(join(folder, 'files'));
    const program = await findMongod(await defaultSearch(mongod, report, oldest));
    report('Starting MongoDB…');
    let running = await startMongod(program, folder, sockets);
    lifetime.onEnd(() => running.stop());
    lifetime.repeat(WATCH_MS, async () => {
      if (running.isRunning()) return;
      report('MongoDB has stopped. Starting it again…');
      try {
        running = await startMongod(program, folder, sockets);
      } catch (error) {
        report(messageOf(error));
      }
    });
    return handle;
  });
}
