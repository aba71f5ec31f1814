import { isDeepStrictEqual } from 'node:util';
import type { Job, JobInput, JobSpec, JobValues } from '../../../models/contracts/jobs/jobs.ts';
import { loadSpec } from '../../../models/db/job-spec.ts';
import {
  CODES,
  fieldNamed,
  isAutomatic,
  jobId,
  namesUser,
} from '../../../models/rules/jobs/jobs.ts';
import { authorize, signedIn } from '../../access/policy.ts';
import { now } from '../../core/clock.ts';
import type { Context, Transaction } from '../../core/context.ts';
import { checkExpectedRevision, invalidField } from '../../core/errors.ts';
import { nextId } from '../../core/ids.ts';
import { transact } from '../../core/transact.ts';
import { loadJob } from './queries.ts';
import { checkedValue } from './values.ts';

/**
 * The input by field code. Automatic fields are ignored, so a job can be sent back as it was read.
 */
function byCode(spec: JobSpec, { fields }: JobInput): JobValues {
  const given: JobValues = {};
  for (const [name, value] of Object.entries(fields)) {
    const field = fieldNamed(spec, name);
    if (!field) throw invalidField(`fields.${name}`, 'Jobs have no such field.');
    given[field.code] = typeof value === 'string' ? value.trim() : value;
  }
  return given;
}

/** Only what changes is checked, so a job that an older spec allowed can still be saved. */
async function withGiven(
  ctx: Context,
  spec: JobSpec,
  current: JobValues,
  given: JobValues,
): Promise<JobValues> {
  const values = { ...current };
  for (const field of spec.fields) {
    const value = given[field.code];
    if (isAutomatic(field) || value === undefined || value === current[field.code]) continue;
    const path = `fields.${field.name}`;
    if (value !== '') values[field.code] = await checkedValue(ctx, path, field, value);
    else if (field.required) throw invalidField(path, 'Must not be empty.');
    else delete values[field.code];
  }
  return values;
}

export function createJob(ctx: Context, input: JobInput): Promise<Job> {
  authorize(ctx.actor, 'job.edit');
  const user = signedIn(ctx.actor);
  return transact(ctx, async (tx) => {
    const spec = await loadSpec(tx);
    const defaults = Object.fromEntries(
      spec.fields.map((field) => [field.code, namesUser(field) ? user : field.default]),
    );
    const values = await withGiven(tx, spec, {}, { ...defaults, ...byCode(spec, input) });
    const number = await nextId(tx, 'job');
    const created = now();
    const job: Job = {
      number,
      values: { ...values, [CODES.id]: jobId(number), [CODES.date]: created },
      createdBy: user,
      modifiedBy: user,
      created,
      revision: 1,
    };
    await tx.db.jobs.insert(job);
    await tx.record({ type: 'job.added', data: { job } });
    return job;
  });
}

/** Stores a job's new values, if they differ. */
export async function saveJob(tx: Transaction, current: Job, values: JobValues): Promise<Job> {
  if (isDeepStrictEqual(values, current.values)) return current;
  const job: Job = {
    ...current,
    values: { ...values, [CODES.date]: now() },
    modifiedBy: tx.actor.id ?? current.modifiedBy,
    revision: current.revision + 1,
  };
  await tx.db.jobs.replace({ number: job.number }, job);
  await tx.record({ type: 'job.updated', data: { job, previous: current.values } });
  return job;
}

export function editJob(ctx: Context, number: number, input: JobInput): Promise<Job> {
  authorize(ctx.actor, 'job.edit');
  return transact(ctx, async (tx) => {
    const current = await loadJob(tx, number);
    checkExpectedRevision('job', current.revision, input.revision);
    const spec = await loadSpec(tx);
    return saveJob(tx, current, await withGiven(tx, spec, current.values, byCode(spec, input)));
  });
}
