import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Search, Settings } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Snapshots } from '../../../models/contracts/rooms.ts';
import { askToLogIn, useUser } from '../../api/session.ts';
import { useRoom } from '../../sync/rooms.ts';
import { useQueryString } from '../../ui/hooks/use-query-string.ts';
import { FilterInput } from '../../ui/lists/FilterInput.tsx';
import { Page } from '../../ui/Page.tsx';
import { Unloaded } from '../../ui/States.tsx';
import { ColumnChooser } from './ColumnChooser.tsx';
import { JobDialog } from './JobDialog.tsx';
import { JobTable } from './JobTable.tsx';
import classes from './jobs.module.css';
import { SpecDialog } from './SpecDialog.tsx';
import { useColumns } from './use-columns.ts';

function List({ project, spec, mark }: Snapshots['jobs'] & { project?: string }): ReactNode {
  const [params, edit] = useQueryString();
  const q = params.get('q') ?? '';
  const columns = useColumns(spec);
  return (
    <>
      <div className={classes.tools}>
        <FilterInput
          flex={1}
          label={t('jobs.search')}
          placeholder={t('jobs.example')}
          leftSection={<Search />}
          value={q}
          appliesOn="pause"
          onApply={(text) => edit({ q: text }, { replace: q !== '' })}
        />
        <ColumnChooser columns={columns} />
      </div>
      <JobTable
        key={q}
        project={project}
        q={q}
        mark={mark}
        fields={columns.shown}
        onClear={() => edit({ q: undefined })}
      />
    </>
  );
}

/** All jobs, or those within a project's job view. */
export function Jobs({ project }: { project?: string }): ReactNode {
  const room = useRoom('jobs');
  return room.data ? <List {...room.data} project={project} /> : <Unloaded of={room} />;
}

export function JobsPage(): ReactNode {
  const user = useUser();
  const navigate = useNavigate();
  const spec = useRoom('jobs').data?.spec;
  const [dialog, open] = useState<'job' | 'spec' | null>(null);
  const actions = (
    <>
      {user?.isAdmin && (
        <Button variant="default" leftSection={<Settings />} onClick={() => open('spec')}>
          {t('jobSpec.title')}
        </Button>
      )}
      <Button onClick={() => (user ? open('job') : askToLogIn())}>{t('jobs.add')}</Button>
    </>
  );
  return (
    <Page title={t('jobs.title')} actions={actions}>
      <Jobs />
      {spec && dialog === 'spec' && <SpecDialog spec={spec} onClose={() => open(null)} />}
      {spec && dialog === 'job' && (
        <JobDialog
          spec={spec}
          onSaved={({ id }) => void navigate(`/jobs/${id}`)}
          onClose={() => open(null)}
        />
      )}
    </Page>
  );
}
