import { useState } from 'react';
import type { JobField, JobSpec } from '../../../models/contracts/jobs/jobs.ts';
import { CODES } from '../../../models/rules/jobs/jobs.ts';
import { readStored, writeStored } from '../../api/storage.ts';

const KEY = 'jobs.fields';

/** Field codes. */
export interface Layout {
  order: number[];
  shown: number[];
}

const USUAL_CODES = [CODES.id, CODES.status, CODES.user, CODES.description, CODES.date];
export const USUAL: Layout = { order: USUAL_CODES, shown: USUAL_CODES };

export interface Columns {
  /** Every field, in the chosen order. */
  all: JobField[];
  shown: JobField[];
  choose(layout: Layout): void;
}

function storedLayout(): Layout {
  const { order, shown } = readStored<Layout>(KEY);
  return Array.isArray(order) && Array.isArray(shown) ? { order, shown } : USUAL;
}

/** The columns that this browser has chosen. A field that is newer than the choice comes last. */
export function useColumns({ fields }: JobSpec): Columns {
  const [layout, setLayout] = useState(storedLayout);
  const codes = new Set([...layout.order, ...fields.map(({ code }) => code)]);
  const all = [...codes].flatMap((code) => fields.find((field) => field.code === code) ?? []);
  const among = (wanted: number[]): JobField[] => all.filter(({ code }) => wanted.includes(code));
  const chosen = among(layout.shown);

  function choose(next: Layout): void {
    setLayout(next);
    writeStored(KEY, next);
  }
  return { all, shown: chosen.length > 0 ? chosen : among(USUAL.shown), choose };
}
