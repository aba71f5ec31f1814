import type { JobSpec } from '../contracts/jobs/jobs.ts';
import { DEFAULT_SPEC } from '../rules/jobs/jobs.ts';
import type { Tables } from './database.ts';

/** The job specification in force. Jobs follow it, and so do the job filters of projects. */
export async function loadSpec({ db }: { db: Tables }): Promise<JobSpec> {
  return (await db.jobSpecs.findOne({}, { sort: { revision: -1 } })) ?? DEFAULT_SPEC;
}

/** The specification that `spec` replaced. */
export async function loadSpecBefore({ db }: { db: Tables }, spec: JobSpec): Promise<JobSpec> {
  return (await db.jobSpecs.findOne({ revision: spec.revision - 1 })) ?? DEFAULT_SPEC;
}
