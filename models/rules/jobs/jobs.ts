import type { Job, JobField, JobSpec, JobView } from '../../contracts/jobs/jobs.ts';
import { DAY } from '../durations.ts';

/** The codes of the fields that every job has. */
export const CODES = { id: 101, status: 102, user: 103, date: 104, description: 105 } as const;

/** As a default: whoever creates the job. */
const CREATOR = '$user';

/** What committing a fix makes of its job, unless something else is asked for. */
export const CLOSED = 'closed';

/** As a fix status: the job's status stays as it is. */
export const SAME = 'same';

const PLAIN = { required: true, options: [], default: '' };

export const DEFAULT_SPEC: JobSpec = {
  revision: 1,
  fields: [
    { ...PLAIN, code: CODES.id, name: 'Job', dataType: 'word' },
    {
      ...PLAIN,
      code: CODES.status,
      name: 'Status',
      dataType: 'select',
      options: ['open', 'suspended', CLOSED],
      default: 'open',
    },
    { ...PLAIN, code: CODES.user, name: 'User', dataType: 'word', default: CREATOR },
    { ...PLAIN, code: CODES.date, name: 'Date', dataType: 'date' },
    { ...PLAIN, code: CODES.description, name: 'Description', dataType: 'text' },
  ],
};

export function jobId(number: number): `job${string}` {
  return `job${String(number).padStart(6, '0')}`;
}

export function isBuiltIn({ code }: { code?: number }): boolean {
  return code !== undefined && code <= CODES.description;
}

/** Waggle fills these in, and nobody else. */
export function isAutomatic({ code }: { code?: number }): boolean {
  return code === CODES.id || code === CODES.date;
}

export function namesUser(field: Pick<JobField, 'dataType' | 'default'>): boolean {
  return field.dataType === 'word' && field.default === CREATOR;
}

export function fieldNamed({ fields }: JobSpec, name: string): JobField | undefined {
  return fields.find((field) => field.name.toLowerCase() === name.toLowerCase());
}

export function statusesOf({ fields }: JobSpec): string[] {
  return fields.find(({ code }) => code === CODES.status)?.options ?? [];
}

/** Its creator, and the accounts that its fields name. */
export function usersOf({ fields }: JobSpec, job: Job): string[] {
  const named = fields.filter(namesUser).flatMap(({ code }) => job.values[code] ?? []);
  return [...new Set([job.createdBy, ...named.map(String)])];
}

export function descriptionOf(job: Job): string {
  return String(job.values[CODES.description]);
}

export function statusOf(job: Job): string {
  return String(job.values[CODES.status]);
}

export function presentJob(spec: JobSpec, job: Job): JobView {
  const { values, ...basics } = job;
  const filled = spec.fields.filter(({ code }) => code in values);
  return {
    ...basics,
    id: jobId(job.number),
    status: statusOf(job),
    description: descriptionOf(job),
    modified: Number(values[CODES.date]),
    fields: Object.fromEntries(filled.map(({ name, code }) => [name, values[code] ?? ''])),
  };
}

const TRAILER = /^(?:Jobs|Fixes):(.*)$/gim;
const JOB_ID = /\bjob(\d{1,10})\b/gi;

/** The numbers of the jobs that a description's `Jobs:` and `Fixes:` lines name. */
export function jobsNamedIn(description: string): number[] {
  const ids = [...description.matchAll(TRAILER)].flatMap(([line]) => [...line.matchAll(JOB_ID)]);
  return [...new Set(ids.map(([, digits]) => Number(digits)))];
}

/** From a time up to, but not including, another. */
export interface Period {
  from: number;
  to: number;
}

const DATE = /^(\d{4})[/-](\d\d)[/-](\d\d)(?::(\d\d:\d\d:\d\d))?$/;

/** The day `2011/07/15`, or the second `2011/07/15:13:21:40`, in UTC. Null if there is none such. */
export function parsePeriod(text: string): Period | null {
  const [, year, month, day, time] = DATE.exec(text) ?? [];
  const spelled = `${year}-${month}-${day}T${time ?? '00:00:00'}.000Z`;
  const date = new Date(spelled);
  // A day that its month lacks would roll over into the next.
  if (date.toJSON() !== spelled) return null;
  const from = date.getTime() / 1000;
  return { from, to: from + (time ? 1 : DAY) };
}

/** The day that a date field holds, as `2011-07-15`. */
export function dayOf(time: number): string {
  return new Date(time * 1000).toISOString().slice(0, 10);
}
