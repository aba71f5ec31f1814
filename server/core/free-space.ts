// Measures the disks that Waggle writes to, and judges them by the settings.
import { statfs } from 'node:fs/promises';
import { join } from 'node:path';
import type { Db } from 'mongodb';
import type { Shortage } from '../../models/contracts/admin/queue.ts';
import { describeLimit } from './parse.ts';
import type { Settings } from './settings/settings.ts';

const MB = 2 ** 20;

/** Each default is a size, or a share of the disk if that is less. */
const RESERVE = { bytes: 1024 * MB, share: 0.1 };
const WARNING = { bytes: 5120 * MB, share: 0.25 };

export interface Space {
  disk: Shortage['disk'];
  free: number;
  total: number;
}

export async function spaceAt(folder: string, disk: Space['disk'] = 'data'): Promise<Space> {
  const { bavail, blocks, bsize } = await statfs(folder);
  return { disk, free: bavail * bsize, total: blocks * bsize };
}

/** An embedded database's folder may be a disk of its own. A missing folder is left out. */
export async function localSpaces({ data, mongo_url }: Settings): Promise<Space[]> {
  const embedded = mongo_url ? [] : [spaceAt(join(data, 'mongodb'), 'database')];
  const spaces = await Promise.allSettled([spaceAt(data), ...embedded]);
  return spaces.flatMap((space) => (space.status === 'fulfilled' ? space.value : []));
}

/** The disk of an outside database's primary. Null if it does not answer, or does not tell. */
export async function databaseSpace(db: Db): Promise<Space | null> {
  const stats = await db.command({ dbStats: 1 }).catch(() => null);
  const total = Number(stats?.fsTotalSize);
  return total > 0 ? { disk: 'database', free: total - Number(stats?.fsUsedSize), total } : null;
}

function defaultFor(total: number, { bytes, share }: typeof RESERVE): number {
  return Math.min(bytes, Math.floor((total * share) / MB) * MB);
}

/** The worst shortage on any disk, if `incoming` more bytes went to the data folder. */
export function shortageOf(
  spaces: readonly Space[],
  { warn_bytes, reserve_bytes }: Settings['disk'],
  incoming = 0,
): Shortage | null {
  const shortages = spaces.flatMap(({ disk, free, total }): Shortage[] => {
    const left = disk === 'data' ? free - incoming : free;
    const reserve = reserve_bytes ?? defaultFor(total, RESERVE);
    const warning = warn_bytes ?? Math.max(2 * reserve, defaultFor(total, WARNING));
    // A file system that reports no size, as some network ones do, cannot be judged.
    if (total === 0) return [];
    if (left < reserve) return [{ disk, isFull: true, below: reserve }];
    return left < warning ? [{ disk, isFull: false, below: warning }] : [];
  });
  return shortages.find(({ isFull }) => isFull) ?? shortages[0] ?? null;
}

export function describeShortage({ disk, isFull, below }: Shortage): string {
  const name = disk === 'data' ? 'data folder' : 'database';
  const state = isFull ? 'is full' : 'is filling up';
  return `The disk of the ${name} ${state}: less than ${describeLimit(below)} is free.`;
}

/** Names a full disk without asking the database, which a full disk stops. */
export async function describeFullDisk(settings: Settings): Promise<string | null> {
  const shortage = shortageOf(await localSpaces(settings), settings.disk);
  return shortage?.isFull ? describeShortage(shortage) : null;
}
