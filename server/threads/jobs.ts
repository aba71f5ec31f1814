import { decodeContent, decodeDiff, decodeVersions, encodeVersions, holdsText } from './diffs.ts';
import { describeLine, followLines } from './lines.ts';
import { readReport } from './reports/read-report.ts';

/** Pure functions of plain data, so each gives the same in any thread. */
const jobs = {
  decodeContent,
  decodeDiff,
  decodeVersions,
  describeLine,
  encodeVersions,
  followLines,
  holdsText,
  readReport,
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = ReturnType<(typeof jobs)[Name]>;

export function runJob<Name extends JobName>(name: Name, input: JobInput<Name>): JobResult<Name> {
  return (jobs[name] as (input: JobInput<Name>) => JobResult<Name>)(input);
}
