import { statfs } from 'node:fs/promises';
import { availableParallelism, machine, release, totalmem, type } from 'node:os';
import type { About, Runtime } from '../../../../models/contracts/admin/info.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { packageLicense, packageVersion } from '../../../core/package.ts';
import { listSettings } from '../settings/index.ts';
import { liveProcesses } from '../workers/index.ts';

export const ABOUT: About = { name: 'Waggle', version: packageVersion, license: packageLicense };

/** Describes the process that answers this request, and lists all processes. */
export async function loadRuntime(ctx: Context): Promise<Runtime> {
  authorize(ctx.actor, 'site.manage');
  const { settings, depots, database } = ctx.app;
  const [git, mongodb, disk, processes] = await Promise.all([
    depots.version(),
    database.native.command({ buildInfo: 1 }),
    statfs(settings.data),
    liveProcesses(ctx),
  ]);
  return {
    versions: {
      waggle: packageVersion,
      node: process.versions.node,
      git,
      mongodb: mongodb.version,
    },
    system: `${type()} ${release()} ${machine()}`,
    cores: availableParallelism(),
    memory: { used: process.memoryUsage.rss(), total: totalmem() },
    disk: { free: disk.bavail * disk.bsize, total: disk.blocks * disk.bsize },
    dataFolder: settings.data,
    processes: processes.map(({ maxWorkers, pingError, expires, ...shown }) => shown),
    settings: listSettings(ctx),
  };
}
