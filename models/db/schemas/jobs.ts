import type { Fix, Job, JobSpec } from '../../contracts/jobs/jobs.ts';
import { collection, Mixed, UNIQUE } from './collection.ts';

export const jobSchemas = {
  jobs: collection<Job>(
    {
      number: Number,
      values: Mixed,
      createdBy: String,
      modifiedBy: String,
      created: Number,
      revision: Number,
    },
    [{ number: 1 }, UNIQUE],
  ),

  /** Every spec that was saved. The latest holds, and until there is one, the default. */
  jobSpecs: collection<JobSpec>({ fields: [Mixed], revision: Number }, [{ revision: 1 }, UNIQUE]),

  fixes: collection<Fix>(
    { job: Number, change: Number, status: String },
    [{ change: 1, job: 1 }, UNIQUE],
    [{ job: 1 }],
  ),
};
