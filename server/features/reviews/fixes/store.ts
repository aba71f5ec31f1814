import { CLOSED, CODES, SAME } from '../../../../models/rules/jobs/jobs.ts';
import type { Transaction } from '../../../core/context.ts';
import { saveJob } from '../../jobs/index.ts';
import type { Holder } from './holders.ts';

function announce(tx: Transaction, { id, depot, projects }: Holder): Promise<void> {
  return tx.record({ type: 'fixes.changed', data: { change: id, depot, projects } });
}

export function jobsOn({ db }: Transaction, changes: number[]): Promise<number[]> {
  return db.fixes.distinct('job', { change: { $in: changes } });
}

/** Links those of the jobs that exist and are not linked yet. A commit gives them `status` now. */
export async function link(
  tx: Transaction,
  holder: Holder,
  numbers: readonly number[],
  status: string = CLOSED,
): Promise<void> {
  if (numbers.length === 0) return;
  const linked = await jobsOn(tx, [holder.id]);
  const jobs = await tx.db.jobs.find({ number: { $in: numbers, $nin: linked } });
  if (jobs.length === 0) return;

  await tx.db.fixes.insertBatch(
    jobs.map(({ number }) => ({ job: number, change: holder.id, status })),
  );
  await announce(tx, holder);
  if (!holder.isCommitted || status === SAME) return;
  for (const job of jobs) await saveJob(tx, job, { ...job.values, [CODES.status]: status });
}

/** Takes jobs off `changes`, which belong to the holder. Their statuses stay. */
export async function unlink(
  tx: Transaction,
  holder: Holder,
  jobs: readonly number[],
  changes = holder.all,
): Promise<void> {
  if (jobs.length === 0) return;
  const count = await tx.db.fixes.delete({ change: { $in: changes }, job: { $in: jobs } });
  if (count > 0) await announce(tx, holder);
}
