import type { FailedTest, Severity } from '../../../models/contracts/automation/findings.ts';

/** Says what is wrong with a report, and where. */
export class MalformedReport extends Error {}

/** A message about some lines, or about a whole file. */
export interface Remark {
  /** As the report names it, until it is matched with a path of the repository. */
  file: string;
  lines: { first: number; last: number } | null;
  severity: Severity;
  message: string;
  rule: string | null;
  url: string | null;
}

export interface Failure extends FailedTest {
  /** The test's own file, if the report may be naming it. */
  file: string | null;
  /** The places in its stack trace. */
  frames: { file: string; line: number }[];
}

/** Lines that are in neither list hold no code, or were not measured. */
export interface Measured {
  file: string;
  /** The folders that `file` may be relative to. */
  sources: readonly string[];
  covered: number[];
  uncovered: number[];
}
