import { Button } from '@mantine/core';
import { t } from 'i18next';
import { SearchX, Ticket } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JobField, JobView } from '../../../models/contracts/jobs/jobs.ts';
import { CODES } from '../../../models/rules/jobs/jobs.ts';
import { call } from '../../api/call.ts';
import { Failure } from '../../api/failure.ts';
import { type Column, DataTable } from '../../ui/lists/DataTable.tsx';
import { MoreRows, NewRows, useNewestShown } from '../../ui/lists/LiveList.tsx';
import { usePages } from '../../ui/lists/use-pages.ts';
import { EmptyState, Problem, Unloaded } from '../../ui/States.tsx';
import { FieldValue } from './FieldValue.tsx';
import classes from './jobs.module.css';

const WIDTHS = { word: 168, select: 128, date: 104, line: undefined, text: undefined };

/** The columns that remain on a narrow screen. */
const ESSENTIAL: number[] = [CODES.status, CODES.description];

function widthOf({ code, dataType }: JobField): Column<JobView>['width'] {
  if (code === CODES.date) return 'time';
  return code === CODES.id ? 96 : WIDTHS[dataType];
}

function columnsOf(fields: readonly JobField[]): Column<JobView>[] {
  const canNarrow = fields.some(({ code }) => code === CODES.description);
  return fields.map((field) => ({
    title: field.name,
    width: widthOf(field),
    from: canNarrow && !ESSENTIAL.includes(field.code) ? 'medium' : undefined,
    cell: (job) => <FieldValue job={job} field={field} />,
  }));
}

interface Props {
  project: string | undefined;
  q: string;
  /** Changes whenever a job does. */
  mark: string;
  fields: readonly JobField[];
  onClear(): void;
}

export function JobTable({ project, q, mark, fields, onClear }: Props): ReactNode {
  const pages = usePages({
    key: ['jobs', project, q],
    fetchPage: async (last: JobView | undefined, max: number) => {
      const query = { q, after: last?.number, max };
      const { jobs, errors } = await (project
        ? call('GET /projects/:id/jobs', { params: { id: project }, query })
        : call('GET /jobs', { query }));
      if (errors.length > 0) throw new Failure(400, errors.join(' '));
      return jobs;
    },
    revision: mark,
  });
  const { read, failure } = pages;
  const newestShown = useNewestShown(read?.rows[0]?.number ?? 0);

  if (failure?.status === 400) return <Problem>{failure.message}</Problem>;
  if (!read) return <Unloaded of={{ failure, data: null, reload: pages.loadMore }} />;
  if (read.rows.length === 0) {
    return q ? (
      <EmptyState icon={SearchX} title={t('jobs.noMatch')}>
        <Button variant="default" onClick={onClear}>
          {t('filters.clear')}
        </Button>
      </EmptyState>
    ) : (
      <EmptyState icon={Ticket} title={t('jobs.empty')}>
        <p>{t('jobs.aboutEmpty')}</p>
      </EmptyState>
    );
  }
  const shown = read.rows.filter(({ number }) => number <= newestShown);
  return (
    <>
      <NewRows count={read.rows.length - shown.length} />
      <div className={classes.table}>
        <DataTable columns={columnsOf(fields)} rows={shown} keyOf={({ id }) => id} />
      </div>
      {read.hasMore && <MoreRows key={read.rows.length} list={pages} />}
    </>
  );
}
