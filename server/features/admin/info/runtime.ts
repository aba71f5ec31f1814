import { availableParallelism, machine, release, totalmem, type } from 'node:os';
import type { About, Runtime } from '../../../../models/contracts/admin/info.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { spaceAt } from '../../../core/free-space.ts';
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
    spaceAt(settings.data),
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
    disk: { free: disk.free, total: disk.total },
    dataFolder: settings.data,
    processes: processes.map(({ maxWorkers, pingError, shortage, expires, ...shown }) => shown),
    settings: listSettings(ctx),
  };
}
