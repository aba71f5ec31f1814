// What checks say about lines of code.

import { z } from 'zod';
import {
  anyCaseOf,
  blankable,
  type CallTable,
  event,
  Id,
  IdParams,
  idsToApply,
  Label,
  MultilineText,
} from '../primitives.ts';
import { CallbackParams, ResultUrl, TestRun } from './test-runs.ts';

export const Severity = z.enum(['error', 'warning', 'notice']);
export type Severity = z.infer<typeof Severity>;

export const ReportFormat = z.enum(['sarif', 'junit', 'lcov', 'cobertura']);
export type ReportFormat = z.infer<typeof ReportFormat>;

export const Finding = z.object({
  id: z.int(),
  /** A depot path. */
  file: z.string(),
  /** The first and last line in the run's version, or null for the file as a whole. */
  lines: z.object({ first: z.int(), last: z.int() }).nullable(),
  severity: Severity,
  message: z.string(),
  rule: z.string().nullable(),
  url: z.string().nullable(),
  /** Those lines as they are, and as the check suggests them. */
  suggestion: z.object({ before: z.array(z.string()), after: z.array(z.string()) }).nullable(),
  /** The version that took the suggestion. */
  appliedIn: z.int().nullable(),
  /** Set if it comes from a tool's report. */
  format: ReportFormat.optional(),
});
export type Finding = z.infer<typeof Finding>;

export const FailedTest = z.object({
  name: z.string(),
  /** Its class or its file. */
  suite: z.string(),
  message: z.string(),
  /** Such as a stack trace. */
  details: z.string(),
});
export type FailedTest = z.infer<typeof FailedTest>;

/** What a run has posted. */
export const RunResults = z.object({
  findings: z.array(Finding),
  /** Never empty. */
  failures: z.array(FailedTest).optional(),
  /** More tests failed than a run lists. */
  hasMoreFailures: z.literal(true).optional(),
  /** Set if it has measured coverage, and changes whenever that does. */
  coverage: z.string().optional(),
});
export type RunResults = z.infer<typeof RunResults>;

/** `title` is the run's. */
export const FindingsView = RunResults.extend({
  run: z.int(),
  review: z.int(),
  version: z.int(),
  title: z.string(),
  /** It ran in the commit queue. Its lines have been moved to those of the version. */
  queued: z.literal(true).optional(),
});
export type FindingsView = z.infer<typeof FindingsView>;

export const findingEvents = [
  event('findings.updated', { run: TestRun, ...RunResults.shape }),
] as const;
export const findingLiveEvents = [event('findings.updated', { check: FindingsView })] as const;

declare module '../rooms.ts' {
  interface Snapshots {
    findings: { checks: FindingsView[] };
  }
}

export const MAX_FINDINGS = 1000;
export const MAX_FAILURES = 100;
export const MAX_MESSAGE = 2000;
const MAX_SUGGESTION = 20_000;

const FindingInput = z
  .strictObject({
    file: z.string().min(1, 'Must not be empty.').max(4096),
    line: blankable(Id),
    endLine: blankable(Id),
    severity: blankable(anyCaseOf(Severity.options)),
    message: MultilineText.trim()
      .min(1, 'Must not be empty.')
      .max(MAX_MESSAGE, `Is longer than ${MAX_MESSAGE} characters.`),
    rule: blankable(Label),
    url: ResultUrl,
    /** The text to stand in place of the lines. An empty one deletes them. */
    suggestion: MultilineText.max(
      MAX_SUGGESTION,
      `Is longer than ${MAX_SUGGESTION} characters.`,
    ).nullish(),
  })
  .refine(({ line, endLine, suggestion }) => line || (!endLine && typeof suggestion !== 'string'), {
    path: ['line'],
    error: 'Is required with endLine or a suggestion.',
  })
  .refine(({ line = 1, endLine = line }) => endLine >= line, {
    path: ['endLine'],
    error: 'Must not be before line.',
  });
export type FindingInput = z.infer<typeof FindingInput>;

/** It counts findings, failed tests, or the files of a coverage report. */
const PostReply = z.object({
  stored: z.int(),
  skipped: z.int(),
  format: ReportFormat.optional(),
  /** The first few of a report's file names that fit no file of the repository, or several. */
  unmatched: z.array(z.string()).optional(),
});
export type PostReply = z.infer<typeof PostReply>;

export const findingCalls = {
  'GET /reviews/:id/findings': {
    summary: 'List what checks have found in a version, by default the latest',
    params: IdParams,
    query: z.object({ version: blankable(Id) }),
    reply: z.object({ checks: z.array(FindingsView) }),
  },
  'POST /testruns/:run/findings/:token': {
    summary:
      "Replace a run's list of findings, or add a report in SARIF, JUnit XML, LCOV or Cobertura as the body",
    open: true,
    params: CallbackParams,
    query: z.object({
      /** The folder of the repository that the tool ran in. */
      root: blankable(z.string().max(4096)),
    }),
    body: z.strictObject({
      findings: z
        .array(z.unknown())
        .max(MAX_FINDINGS, `A run holds at most ${MAX_FINDINGS} findings.`)
        .pipe(z.array(FindingInput)),
    }),
    reply: PostReply,
  },
  'POST /reviews/:id/findings/apply': {
    summary: "Apply findings' suggestions to your review as one new version, all or none",
    params: IdParams,
    body: z.object({ findings: idsToApply('finding') }),
    reply: z.object({ version: z.int() }),
  },
} satisfies CallTable;
