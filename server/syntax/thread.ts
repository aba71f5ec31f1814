// The entry of a parser's thread.
import { type JobInput, type JobName, runJob } from './jobs.ts';

export default function work(job: { name: JobName; input: JobInput<JobName> }): Promise<unknown> {
  return runJob(job.name, job.input);
}
