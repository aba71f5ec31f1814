import { findReformatted } from './formatting/reformatted.ts';
import { changedSymbols } from './names/changed-symbols.ts';
import { findNames } from './names/find-names.ts';
import { indexFiles } from './names/index-files.ts';

/** Each takes and returns plain data, and parses through `withTree`. */
const jobs = {
  findReformatted,
  changedSymbols,
  findNames,
  indexFiles,
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

export function runJob<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<unknown> {
  return (jobs[name] as (input: JobInput<Name>) => Promise<unknown>)(input);
}
