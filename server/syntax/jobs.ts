import type { Parsed, Source } from './budget.ts';
import { findReformatted } from './formatting/reformatted.ts';
import { changedSymbols } from './names/changed-symbols.ts';
import { findNames } from './names/find-names.ts';
import { indexFiles } from './names/index-files.ts';
import { withTree } from './parse.ts';

function hasErrors(source: Source): Promise<Parsed<boolean>> {
  return withTree(source, ({ tree }) => tree.rootNode.hasError);
}

/** Each takes and returns plain data, and parses through `withTree`. */
const jobs = {
  findReformatted,
  changedSymbols,
  findNames,
  indexFiles,
  hasErrors,
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

export function runJob<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<unknown> {
  return (jobs[name] as (input: JobInput<Name>) => Promise<unknown>)(input);
}
