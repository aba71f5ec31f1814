import { CircleCheck, CircleDot, CirclePause } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { JobField, JobValues, JobView } from '../../../models/contracts/jobs/jobs.ts';
import { CLOSED, CODES, dayOf, namesUser } from '../../../models/rules/jobs/jobs.ts';
import { splitDescription } from '../../../models/rules/reviews/descriptions.ts';
import { Chip, type Mark } from '../../ui/Chip.tsx';
import { Person } from '../../ui/people/Person.tsx';
import { Time } from '../../ui/Time.tsx';
import classes from './jobs.module.css';

const MARKS = new Map<string, Mark>([
  [CLOSED, [CircleCheck, 'done']],
  ['suspended', [CirclePause, 'muted']],
]);

export function valueIn(job: JobView, { name }: JobField): JobValues[string] | undefined {
  return Object.hasOwn(job.fields, name) ? job.fields[name] : undefined;
}

export function Status({ status }: { status: string }): ReactNode {
  return <Chip mark={MARKS.get(status) ?? [CircleDot, 'info']}>{status}</Chip>;
}

/** A job's value, on one line. */
export function FieldValue({ job, field }: { job: JobView; field: JobField }): ReactNode {
  const value = valueIn(job, field);
  if (value === undefined) return null;
  if (typeof value === 'number') {
    return field.code === CODES.date ? <Time at={value} /> : dayOf(value);
  }
  if (field.code === CODES.status) return <Status status={value} />;
  if (namesUser(field)) return <Person id={value} />;

  const text = <bdi>{splitDescription(value).title}</bdi>;
  if (field.code !== CODES.id && field.code !== CODES.description) return text;
  return (
    <Link to={`/jobs/${job.id}`} className={field.code === CODES.id ? classes.id : classes.title}>
      {text}
    </Link>
  );
}
