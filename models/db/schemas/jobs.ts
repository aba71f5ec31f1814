import { Job, JobSpec } from '../../contracts/jobs/jobs.ts';
import { collection, UNIQUE } from './collection.ts';

export const jobSchemas = {
  jobs: collection(Job, [{ number: 1 }, UNIQUE]),

  /** Every spec that was saved. The latest is in force, or the default if there is none. */
  jobSpecs: collection(JobSpec, [{ revision: 1 }, UNIQUE]),
};
