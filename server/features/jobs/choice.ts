import type { FixChoice } from '../../../models/contracts/jobs/jobs.ts';
import { loadSpec } from '../../../models/db/job-spec.ts';
import { jobId, SAME, statusesOf } from '../../../models/rules/jobs/jobs.ts';
import type { Context } from '../../core/context.ts';
import { invalidField } from '../../core/errors.ts';

/** Refuses, before a commit begins, a job or a status that does not exist. */
export async function checkFixChoice(
  ctx: Context,
  { jobs = [], status }: FixChoice,
): Promise<void> {
  const known = await ctx.db.jobs.distinct('number', { number: { $in: jobs } });
  const unknown = jobs.find((number) => !known.includes(number));
  if (unknown) throw invalidField('jobs', `There is no job ${jobId(unknown)}.`);

  if (status === undefined) return;
  const statuses = [...statusesOf(await loadSpec(ctx)), SAME];
  if (!statuses.includes(status)) {
    throw invalidField('fixStatus', `Must be one of ${statuses.join(', ')}.`);
  }
}
