import { createJob } from '../../features/jobs/index.ts';
import type { DemoUser, DemoUsers } from './accounts.ts';

async function report(by: DemoUser, Description: string, Status = 'open'): Promise<number> {
  return (await createJob(await by.context(), { fields: { Description, Status } })).number;
}

/** Returns the numbers of the jobs that reviews will fix. */
export async function seedJobs({
  author,
  reviewer,
  maintainer,
}: DemoUsers): Promise<{ report: number; swarms: number }> {
  const jobs = {
    report: await report(maintainer, 'Keepers want to see which hive gains the most weight'),
    swarms: await report(
      reviewer,
      'A swarm left hive 3, and no alert went out\n\nThe hive lost **2 kg** between two readings, and nobody noticed until the evening.',
    ),
  };
  await report(author, 'Readings arrive twice after a scale restarts');
  await report(maintainer, 'Read the humidity sensors too', 'suspended');
  return jobs;
}
