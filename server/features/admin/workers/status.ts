import { isDeepStrictEqual } from 'node:util';
import type { Marks, QueueStatus } from '../../../../models/contracts/admin/queue.ts';
import type { ProcessRecord, QueueReport } from '../../../../models/db/schemas/admin.ts';
import { authorize } from '../../../access/policy.ts';
import { digest } from '../../../access/secrets.ts';
import type { Context } from '../../../core/context.ts';
import { Unavailable } from '../../../core/errors.ts';
import { loadInstallation } from '../../../core/installation.ts';
import { sizeOfLog } from '../../../core/log.ts';
import { revisionOf } from '../../../core/revisions.ts';
import { transact } from '../../../core/transact.ts';
import { readTasks } from './tasks.ts';

export function liveProcesses({ db }: Context): Promise<ProcessRecord[]> {
  return db.processes.find({ expires: { $gt: new Date() } }, { sort: { started: 1, id: 1 } });
}

export async function loadStatus(ctx: Context): Promise<QueueStatus> {
  authorize(ctx.actor, 'site.seeHealth');
  const processes = await liveProcesses(ctx);
  const shortages = processes.flatMap(({ shortage }) => shortage ?? []);
  const shortage = shortages.find(({ isFull }) => isFull) ?? shortages[0];
  return {
    workers: processes.reduce((sum, { workers }) => sum + workers, 0),
    maxWorkers: processes.reduce((sum, { maxWorkers }) => sum + maxWorkers, 0),
    pingError: processes.find(({ pingError }) => pingError)?.pingError ?? null,
    ...(shortage && { shortage }),
  };
}

export async function loadReport({ db }: Context): Promise<QueueReport> {
  const report = await db.queueReports.findOne({});
  if (!report) throw new Unavailable('The queue has not reported yet.');
  return report;
}

async function readMarks(system: Context): Promise<Marks> {
  const directoryRevision = revisionOf(await loadInstallation(system.db), 'directory');
  const processes = (await liveProcesses(system)).map(({ expires, ...lasting }) => lasting);
  return {
    tasks: digest(JSON.stringify(await readTasks(system))),
    log: String(sizeOfLog(system.app.settings.data)),
    // Changing a setting and verifying a cache both change the directory's revision.
    state: digest(JSON.stringify([directoryRevision, processes])),
  };
}

/** Polls the queue for changes, so that running a task needs no event of its own. */
export async function reportQueue(system: Context): Promise<void> {
  const status = await loadStatus(system);
  const marks = await readMarks(system);
  const report: QueueReport = { id: 'queue', status, marks };
  if (isDeepStrictEqual(await system.db.queueReports.findOne({}), report)) return;

  await transact(system, async (tx) => {
    const last = await tx.db.queueReports.findOne({});
    await tx.db.queueReports.update({ id: report.id }, { $set: report }, { upsert: true });
    if (!isDeepStrictEqual(marks, last?.marks)) {
      await tx.record({ type: 'marks.changed', data: { marks } });
    }
    if (!isDeepStrictEqual(status, last?.status)) {
      await tx.record({ type: 'queue.updated', data: { status } });
    }
  });
}
