import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import type { LinkedJob } from '../../../models/contracts/jobs/jobs.ts';
import { splitDescription } from '../../../models/rules/reviews/descriptions.ts';
import { Status } from './FieldValue.tsx';
import classes from './jobs.module.css';

export type Choosable = Pick<LinkedJob, 'job' | 'description' | 'status'>;

export function numberOf({ job }: Choosable): number {
  return Number(job.replace('job', ''));
}

interface Props {
  of: Choosable;
  checked: boolean;
  onChange(checked: boolean): void;
}

/** A job with a checkbox. */
export function JobBox({ of: { job, description, status }, checked, onChange }: Props): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Checkbox draws the input
    <label className={classes.box}>
      <Checkbox
        size="xs"
        checked={checked}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span className={classes.id}>{job}</span>
      <bdi>{splitDescription(description).title}</bdi>
      <Status status={status} />
    </label>
  );
}
