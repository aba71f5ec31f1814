import { z } from 'zod';
import { isWebAddress } from '../outbound.ts';
import { Affected } from '../people/projects.ts';
import {
  anyCaseOf,
  blankable,
  type CallTable,
  event,
  forSwarm,
  Id,
  IdParams,
  integerFrom,
  Label,
  listOf,
  Time,
} from '../primitives.ts';

export const TestStatus = z.enum(['running', 'pass', 'fail']);
export type TestStatus = z.infer<typeof TestStatus>;

export const RunStatus = z.enum([...TestStatus.options, 'notstarted']);
export type RunStatus = z.infer<typeof RunStatus>;

/** What a run of the commit queue tests: a review on top of its branch and of those ahead of it. */
export const TestedCandidate = z.object({
  /** The id of the queue's entry. */
  entry: z.int(),
  depot: z.string(),
  ref: z.string(),
  commit: z.string(),
  tree: z.string(),
});
export type TestedCandidate = z.infer<typeof TestedCandidate>;

/** One test of one version. */
export const TestRun = z.object({
  id: z.int(),
  review: z.int(),
  version: z.int(),
  /** A definition's id, `project:<id>:test`, or whatever name a program gave it. */
  test: z.string(),
  title: z.string(),
  /** The projects and branches that asked for it, which its arguments name. */
  scope: z.array(Affected),
  /** Set if it is one of several runs of its test, each for one of these. */
  per: z.enum(['project', 'branch']).nullable(),
  status: RunStatus,
  startTime: Time.nullable(),
  completedTime: Time.nullable(),
  messages: z.array(z.string()),
  url: z.string().nullable(),
  /** How many it has posted. */
  findings: z.int(),
  /** Set on a run of the commit queue, which is not among its version's runs. */
  candidate: TestedCandidate.optional(),
  /** It did not run, but is a copy of an earlier pass. */
  isCarried: z.literal(true).optional(),
  /** An earlier run failed on the same tree, so a pass shows that the test is flaky. */
  isRetry: z.literal(true).optional(),
});
export type TestRun = z.infer<typeof TestRun>;

/** `change` is the id of the review. */
export const TestRunView = TestRun.omit({
  review: true,
  scope: true,
  per: true,
  candidate: true,
  isCarried: true,
  isRetry: true,
}).extend({
  change: z.int(),
  /** It failed in the commit queue, and then passed on the same tree. */
  flaky: z.literal(true).optional(),
  /** Only in the reply to the call that chose it. */
  uuid: forSwarm(z.string()),
});
export type TestRunView = z.infer<typeof TestRunView>;

/** One project's deployment of the head version. */
export const Deployment = z.object({
  project: z.string(),
  /** `deploying`, `success`, `fail`, or `failed:` and why there is no report. */
  status: z.string(),
  details: z.record(z.string(), z.string()),
  startTime: Time,
  /** The hash of the token in its callbacks. */
  digest: z.string(),
});
export type Deployment = z.infer<typeof Deployment>;

export const DeploymentView = Deployment.pick({ status: true, details: true }).extend({
  /** Its name, or null if the viewer may not know of it. */
  project: z.string().nullable(),
});
export type DeploymentView = z.infer<typeof DeploymentView>;

export const testRunEvents = [event('testrun.updated', { run: TestRun })] as const;
export const testRunLiveEvents = [event('testrun.updated', { run: TestRunView })] as const;

declare module '../rooms.ts' {
  interface Snapshots {
    testruns: { testruns: TestRunView[] };
  }
}

const MAX_MESSAGES = 10;
const MESSAGE_LENGTH = 80;

const Messages = z
  .preprocess((value) => value || [], listOf(z.string()))
  .transform((all) =>
    all.slice(0, MAX_MESSAGES).map((message) => [...message].slice(0, MESSAGE_LENGTH).join('')),
  );

/** It becomes a link, so it must not be a script. */
export const ResultUrl = blankable(
  z.string().trim().max(2048).refine(isWebAddress, 'Must be an http or https address.'),
);

export const RunReport = z.strictObject({
  status: blankable(anyCaseOf(TestStatus.options)),
  messages: Messages.optional(),
  url: ResultUrl,
});
export type RunReport = z.infer<typeof RunReport>;

const TestName = z.preprocess((test) => (typeof test === 'number' ? String(test) : test), Label);

/** As seconds, this would be in the year 5138. */
const LATEST_TIME = 1e11;

/** CI servers count in milliseconds. */
const RunTime = integerFrom(0).transform((time) =>
  time > LATEST_TIME ? Math.floor(time / 1000) : time,
);

export const RunEdit = z.object({
  test: TestName.optional(),
  title: blankable(Label),
  status: anyCaseOf(RunStatus.options).optional(),
  startTime: blankable(RunTime),
  completedTime: blankable(RunTime),
  messages: Messages.optional(),
  url: ResultUrl,
  /** The token for its callbacks. */
  uuid: blankable(z.string().regex(/^[\w.-]{32,64}$/, 'Must be 32 to 64 letters and digits.')),
});
export type RunEdit = z.infer<typeof RunEdit>;

export const NewRun = RunEdit.required({ test: true, status: true }).extend({
  version: blankable(Id),
});
export type NewRun = z.infer<typeof NewRun>;

const Runs = z.object({ testruns: z.array(TestRunView) });
const RunParams = IdParams.extend({ run: Id });
export const CallbackParams = z.object({ run: Id, token: z.string() });

const verdictCall = {
  summary: 'Say that a run has passed or failed',
  open: true,
  params: CallbackParams.extend({ status: TestStatus.exclude(['running']) }),
  reply: Runs,
} as const;

export const testRunCalls = {
  'GET /reviews/:id/testruns': {
    summary: 'List the test runs of a version, by default the latest',
    params: IdParams,
    query: z.object({ version: blankable(Id) }),
    reply: Runs.extend({ status: TestStatus.nullable() }),
  },
  'GET /testruns': {
    summary: 'Get test runs',
    query: z.object({ ids: listOf(Id).pipe(z.array(z.int()).max(1000)) }),
    reply: Runs,
  },
  'POST /reviews/:id/testruns': {
    summary: 'Record a run that something else has started',
    params: IdParams,
    body: NewRun,
    reply: Runs,
  },
  'PATCH /reviews/:id/testruns/:run': {
    summary: 'Change a run',
    params: RunParams,
    body: RunEdit,
    reply: Runs,
  },
  'POST /reviews/:id/testruns/:run/run': {
    summary: 'Start a run of the latest version, or start it again',
    params: RunParams,
    reply: Runs,
  },
  'POST /reviews/:id/testruns/:run/stop': {
    summary: 'Stop waiting for the result of a run, which then has failed',
    params: RunParams,
    reply: Runs,
  },
  'POST /testruns/:run/:token': {
    summary: 'Report on a run',
    open: true,
    params: CallbackParams,
    body: RunReport,
    reply: Runs,
  },
  'GET /testruns/:run/:status/:token': verdictCall,
  'POST /testruns/:run/:status/:token': { ...verdictCall, body: z.object({ url: ResultUrl }) },
} satisfies CallTable;
