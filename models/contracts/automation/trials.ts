// A trial runs a review's tests on the unsaved text of an edit. It counts for nothing.
import { z } from 'zod';
import { type CallTable, event, Nothing, Time } from '../primitives.ts';
import { Finding, findingCalls } from './findings.ts';
import { CallbackParams, ResultUrl, RunReport, TestRun, TestStatus } from './test-runs.ts';

declare module '../rooms.ts' {
  interface Snapshots {
    /** By edit. The runs of its latest trial. */
    trial: { runs: TrialRunView[] };
  }
}

const TrialFinding = Finding.pick({
  severity: true,
  message: true,
  rule: true,
  format: true,
}).extend({
  /** From the root of the branch. */
  path: z.string(),
  /** The id of the content that was tested, which `line` refers to. */
  content: z.string(),
  line: z.int().nullable(),
});
export type TrialFinding = z.infer<typeof TrialFinding>;

export const TrialRun = TestRun.pick({
  id: true,
  review: true,
  test: true,
  title: true,
  scope: true,
  per: true,
  messages: true,
  url: true,
}).extend({
  edit: z.string(),
  depot: z.string(),
  /** Names the trial and its ref. A later trial has a higher one. */
  trial: z.int(),
  commit: z.string(),
  /** The Yjs snapshot of the text that was tested. */
  snapshot: z.string(),
  user: z.string(),
  status: TestStatus,
  updated: Time,
  findings: z.array(TrialFinding),
});
export type TrialRun = z.infer<typeof TrialRun>;

const TrialRunView = TrialRun.omit({
  review: true,
  test: true,
  scope: true,
  per: true,
  depot: true,
});
export type TrialRunView = z.infer<typeof TrialRunView>;

export const trialEvents = [event('trial.updated', { run: TrialRun })] as const;
export const trialLiveEvents = [event('trial.updated', { run: TrialRunView })] as const;

const EditParams = z.object({ id: z.string().max(100) });
const Runs = z.object({ runs: z.array(TrialRunView) });

const verdictCall = {
  summary: 'Say that a run on unsaved text has passed or failed',
  open: true,
  params: CallbackParams.extend({ status: TestStatus.exclude(['running']) }),
  reply: Nothing,
} as const;

export const trialCalls = {
  'GET /edits/:id/tests': {
    summary: "List the latest test runs on an edit's unsaved text",
    params: EditParams,
    reply: Runs,
  },
  'POST /edits/:id/tests': {
    summary: "Run a review's tests on the unsaved text of its edit. They count for nothing",
    params: EditParams,
    body: z.object({ snapshot: z.base64().optional() }),
    reply: Runs,
  },
  'POST /trials/:run/:token': {
    summary: 'Report on a run on unsaved text',
    open: true,
    params: CallbackParams,
    body: RunReport,
    reply: Nothing,
  },
  'GET /trials/:run/:status/:token': verdictCall,
  'POST /trials/:run/:status/:token': { ...verdictCall, body: z.object({ url: ResultUrl }) },
  'POST /trials/:run/findings/:token': {
    ...findingCalls['POST /testruns/:run/findings/:token'],
    summary: 'Post findings or a report for a run on unsaved text',
  },
} satisfies CallTable;
