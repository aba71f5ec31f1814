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
});
export type Finding = z.infer<typeof Finding>;

/** All the findings of one run. `title` is the run's. */
export const FindingsView = z.object({
  run: z.int(),
  review: z.int(),
  version: z.int(),
  title: z.string(),
  findings: z.array(Finding),
});
export type FindingsView = z.infer<typeof FindingsView>;

export const findingEvents = [
  event('findings.updated', { run: TestRun, findings: z.array(Finding) }),
] as const;
export const findingLiveEvents = [event('findings.updated', { check: FindingsView })] as const;

declare module '../rooms.ts' {
  interface Snapshots {
    findings: { checks: FindingsView[] };
  }
}

const MAX_FINDINGS = 1000;
const MAX_MESSAGE = 2000;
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

export const findingCalls = {
  'GET /reviews/:id/findings': {
    summary: 'List what checks have found in a version, by default the latest',
    params: IdParams,
    query: z.object({ version: blankable(Id) }),
    reply: z.object({ checks: z.array(FindingsView) }),
  },
  'POST /testruns/:run/findings/:token': {
    summary: "Replace a run's findings. Those in files that the review leaves alone are skipped",
    open: true,
    params: CallbackParams,
    body: z.strictObject({
      findings: z
        .array(z.unknown())
        .max(MAX_FINDINGS, `A run holds at most ${MAX_FINDINGS} findings.`)
        .pipe(z.array(FindingInput)),
    }),
    reply: z.object({ stored: z.int(), skipped: z.int() }),
  },
  'POST /reviews/:id/findings/apply': {
    summary: "Apply findings' suggestions to your review as one new version, all or none",
    params: IdParams,
    body: z.object({ findings: idsToApply('finding') }),
    reply: z.object({ version: z.int() }),
  },
} satisfies CallTable;
