// Which lines a version's tests ran.

import { z } from 'zod';
import { blankable, type CallTable, Id, IdParams } from '../primitives.ts';

/** As it is stored. `models/rules/automation/coverage.ts` reads and writes `marks`. */
export const FileMarks = z.object({ path: z.string(), marks: z.string() });
export type FileMarks = z.infer<typeof FileMarks>;

const Lines = z.array(z.int());

/** A line that is in neither list holds no code, or was not measured. */
export const FileCoverage = z.object({
  /** From the root of the repository. */
  path: z.string(),
  covered: Lines,
  uncovered: Lines,
  /** Those of each that the review adds. */
  added: z.object({ covered: Lines, uncovered: Lines }),
  /** As in the list of the version's files. */
  anchor: z.string(),
  /** The id of the content that the lines are numbered in. */
  content: z.string(),
});
export type FileCoverage = z.infer<typeof FileCoverage>;

export const coverageCalls = {
  'GET /reviews/:id/coverage': {
    summary: "List the lines of a version's files that its tests ran and did not run",
    params: IdParams,
    query: z.object({ version: blankable(Id) }),
    reply: z.object({ files: z.array(FileCoverage) }),
  },
} satisfies CallTable;
