// The entry of a worker thread.
import { move } from 'piscina';
import { type JobInput, type JobName, runJob } from './jobs.ts';

export default function work({
  name,
  input,
}: {
  name: JobName;
  input: JobInput<JobName>;
}): unknown {
  const result = runJob(name, input);
  return result instanceof Uint8Array ? move(result) : result;
}
