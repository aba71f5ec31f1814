import { z } from 'zod';
import { Affected } from '../people/projects.ts';
import {
  blankable,
  type CallTable,
  ExpectedRevision,
  event,
  Flag,
  Id,
  IdParams,
  listOf,
  MultilineText,
  Time,
} from '../primitives.ts';

export const DataType = z.enum(['word', 'line', 'text', 'select', 'date']);
export type DataType = z.infer<typeof DataType>;

export const JobField = z.object({
  /** Values are stored under it, so they outlast a new name. It is never used twice. */
  code: z.int(),
  name: z.string(),
  dataType: DataType,
  required: z.boolean(),
  /** The choices of a select. */
  options: z.array(z.string()),
  /** What a new job starts with. A word that starts as `$user` always names an account. */
  default: z.string(),
});
export type JobField = z.infer<typeof JobField>;

export const JobSpec = z.object({ fields: z.array(JobField), revision: z.int() });
export type JobSpec = z.infer<typeof JobSpec>;

/** A date is a time. An empty field has no entry. */
const Values = z.record(z.string(), z.union([z.string(), Time]));
export type JobValues = z.infer<typeof Values>;

export const Job = z.object({
  number: z.int(),
  /** By the codes of their fields. */
  values: Values,
  createdBy: z.string(),
  modifiedBy: z.string(),
  created: Time,
  revision: z.int(),
});
export type Job = z.infer<typeof Job>;

export const JobView = Job.omit({ values: true }).extend({
  id: z.string(),
  status: z.string(),
  description: z.string(),
  modified: Time,
  /** By the names of their fields. */
  fields: Values,
});
export type JobView = z.infer<typeof JobView>;

/** `change` is a change or a review that is not committed yet: they share one sequence. */
export const Fix = z.object({
  job: z.int(),
  change: z.int(),
  /** The status that committing it gives the job, or gave it. */
  status: z.string(),
});
export type Fix = z.infer<typeof Fix>;

/** A fix as its change lists it. */
export const LinkedJob = z.object({
  job: z.string(),
  link: z.string(),
  fixStatus: z.string(),
  description: z.string(),
  status: z.string(),
});
export type LinkedJob = z.infer<typeof LinkedJob>;

/** A fix as its job lists it. */
export const FixView = z.object({
  change: z.int().nullable(),
  /** That change's commit. */
  commit: z.string().optional(),
  review: z.int().nullable(),
  title: z.string(),
  isCommitted: z.boolean(),
});
export type FixView = z.infer<typeof FixView>;

/** What someone chose while committing a review. Without `jobs`, it fixes all that it has. */
export const FixChoice = z.object({
  jobs: z.array(z.int()).optional(),
  status: z.string().optional(),
});
export type FixChoice = z.infer<typeof FixChoice>;

/** The number of a job, from its id or from that number. */
export const JobNumber = z.preprocess(
  (value) => (typeof value === 'string' ? Number(/^(?:job)?(\d+)$/i.exec(value)?.[1]) : value),
  z.int('Must be a job such as job000123.').min(1),
);

export const MAX_JOBS_AT_ONCE = 100;

/** A form says "none" with an empty field. */
export const JobNumbers = z.preprocess(
  (value) => (value === '' || value === null ? [] : value),
  listOf(JobNumber).refine(
    (jobs) => jobs.length <= MAX_JOBS_AT_ONCE,
    `At most ${MAX_JOBS_AT_ONCE} fit.`,
  ),
);

const Word = z
  .string()
  .trim()
  .max(100)
  .regex(/^[^\s\p{Cc}]+$/u, 'Must be one word.');

const FieldInput = z.object({
  /** Left out for a new field. */
  code: blankable(Id),
  name: z
    .string()
    .trim()
    .regex(/^[a-z][\w-]{0,31}$/i, 'Must be a letter, then up to 31 letters, digits, - or _.'),
  dataType: DataType,
  required: Flag.default(false),
  options: listOf(Word)
    .refine((options) => options.length <= 200, 'At most 200 fit.')
    .default([]),
  default: MultilineText.max(1000).default(''),
});
export type FieldInput = z.infer<typeof FieldInput>;

export const JobSpecInput = z.object({
  fields: z.array(FieldInput).max(50),
  revision: ExpectedRevision,
});
export type JobSpecInput = z.infer<typeof JobSpecInput>;

export const JobInput = z.object({
  /** By name. One that is left out stays as it is, and an empty one is cleared. */
  fields: z.record(z.string(), z.union([MultilineText, Time])),
  revision: ExpectedRevision,
});
export type JobInput = z.infer<typeof JobInput>;

export const JobFilter = z.object({
  q: blankable(z.string()),
  after: blankable(JobNumber),
  max: blankable(Id),
});
export type JobFilter = z.infer<typeof JobFilter>;

export const JobPage = z.object({
  jobs: z.array(JobView),
  spec: JobSpec,
  /** Why the query found nothing, if it is at fault. */
  errors: z.array(z.string()),
});
export type JobPage = z.infer<typeof JobPage>;

declare module '../rooms.ts' {
  interface Snapshots {
    /** `mark` changes whenever a job or a fix does. */
    jobs: { spec: JobSpec; mark: string };
  }
}

export const jobEvents = [
  event('job.added', { job: Job }),
  event('job.updated', { job: Job, previous: Job.shape.values }),
  event('jobspec.updated', { spec: JobSpec }),
  /** The depot and the projects decide who may hear of it. */
  event('fixes.changed', {
    change: z.int(),
    depot: z.string(),
    projects: z.array(Affected),
  }),
] as const;

export const jobLiveEvents = [
  event('jobs.changed', { mark: z.string() }),
  event('jobspec.updated', { spec: JobSpec }),
] as const;

const params = z.object({ id: JobNumber });
const Jobs = z.object({ jobs: z.array(JobView) });
const Spec = z.object({ spec: JobSpec });
const LinkedJobs = z.object({ jobs: z.array(LinkedJob) });
const byFix = { params: IdParams.extend({ job: JobNumber }), reply: LinkedJobs };

export const jobCalls = {
  'GET /jobs': { summary: 'Find jobs, newest first', query: JobFilter, reply: JobPage },
  'GET /projects/:id/jobs': {
    summary: "Find jobs within a project's job view",
    params: z.object({ id: z.string() }),
    query: JobFilter,
    reply: JobPage,
  },
  'POST /jobs': { summary: 'Create a job', body: JobInput, reply: Jobs },
  'GET /jobs/:id': { summary: 'Get a job', params, reply: Jobs },
  'PATCH /jobs/:id': { summary: 'Change a job', params, body: JobInput, reply: Jobs },
  'GET /jobs/:id/fixes': {
    summary: 'List the changes and reviews that fix a job',
    params,
    reply: z.object({ fixes: z.array(FixView) }),
  },
  'GET /jobspec': { summary: 'Get the fields that jobs have', reply: Spec },
  'PUT /jobspec': { summary: 'Set the fields that jobs have', body: JobSpecInput, reply: Spec },
  'GET /changes/:id/jobs': {
    summary: 'List the jobs that a change or a review fixes',
    params: IdParams,
    reply: LinkedJobs,
  },
  'PUT /changes/:id/jobs/:job': { summary: 'Link a job to a change or a review', ...byFix },
  'DELETE /changes/:id/jobs/:job': { summary: 'Unlink a job', ...byFix },
} satisfies CallTable;
