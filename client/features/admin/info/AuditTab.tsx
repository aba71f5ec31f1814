import { Button, NativeSelect } from '@mantine/core';
import { t } from 'i18next';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { AUDIT_KINDS } from '../../../../models/contracts/constants.ts';
import type {
  AuditEntry,
  AuditKind,
  FieldChange,
} from '../../../../models/contracts/feeds/audit.ts';
import { call } from '../../../api/call.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { useVisit } from '../../../ui/hooks/use-visit.ts';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { FilterInput } from '../../../ui/lists/FilterInput.tsx';
import { MoreRows, NewRows, useNewestShown } from '../../../ui/lists/LiveList.tsx';
import { usePages } from '../../../ui/lists/use-pages.ts';
import { Person } from '../../../ui/people/Person.tsx';
import { EmptyState } from '../../../ui/States.tsx';
import { Timestamp } from '../../../ui/Time.tsx';
import classes from './info.module.css';
import { Part } from './parts.tsx';

function Change({ field, before, after, isSecret }: FieldChange): ReactNode {
  return (
    <li>
      <code>{field}</code> {isSecret && <i>{t('audit.secret')}</i>}
      {before.length > 0 && <del>{before.join(', ')}</del>}{' '}
      {after.length > 0 && <ins>{after.join(', ')}</ins>}
    </li>
  );
}

function Who({ user }: AuditEntry): ReactNode {
  return user === null ? t('audit.server') : <Person id={user} />;
}

function What(entry: AuditEntry): ReactNode {
  const { kind, action, name, changes, time } = entry;
  return (
    <div className={classes.text}>
      {t(`audit.actions.${action}`, { kind: t(`audit.kinds.${kind}`) })} <b dir="auto">{name}</b>
      <p className={classes.narrowOnly}>
        <Who {...entry} /> <Timestamp at={time} />
      </p>
      <ul className={classes.changes}>
        {changes.map((change) => (
          <Change key={change.field} {...change} />
        ))}
      </ul>
    </div>
  );
}

interface EntriesProps {
  kind: AuditKind | undefined;
  user: string;
  name: string;
  mark: number;
  onClear(): void;
}

function Entries({ kind, user, name, mark, onClear }: EntriesProps): ReactNode {
  const pages = usePages({
    key: ['audit', kind, user, name],
    fetchPage: async (last: AuditEntry | undefined, max: number) =>
      (await call('GET /audit', { query: { kind, user, name, after: last?.id, max } })).entries,
    revision: mark,
  });
  const rows = pages.read?.rows ?? [];
  const newestShown = useNewestShown(rows[0]?.id ?? 0);
  const shown = rows.filter(({ id }) => id <= newestShown);
  if (!pages.read) return <MoreRows list={pages} />;
  if (rows.length === 0) {
    return (
      <EmptyState icon={SearchX} title={t('info.noMatch')}>
        <Button variant="default" onClick={onClear}>
          {t('audit.clear')}
        </Button>
      </EmptyState>
    );
  }

  const columns: Column<AuditEntry>[] = [
    { title: t('audit.what'), cell: (entry) => <What {...entry} /> },
    { title: t('audit.who'), width: 180, from: 'medium', cell: (entry) => <Who {...entry} /> },
    {
      title: t('info.time'),
      width: 170,
      from: 'medium',
      cell: ({ time }) => <Timestamp at={time} />,
    },
  ];
  return (
    <>
      <NewRows count={rows.length - shown.length} />
      <DataTable columns={columns} rows={shown} keyOf={({ id }) => id} />
      {pages.read.hasMore && <MoreRows key={rows.length} list={pages} />}
    </>
  );
}

export function AuditTab({ mark }: { mark: number }): ReactNode {
  const [params, edit] = useQueryString();
  const kind = AUDIT_KINDS.find((one) => one === params.get('kind'));
  const [user, name] = [params.get('user') ?? '', params.get('name') ?? ''];
  const kinds = AUDIT_KINDS.map((value) => ({ value, label: t(`audit.kinds.${value}`) }));
  const filters = (
    <>
      <NativeSelect
        size="xs"
        aria-label={t('audit.kind')}
        data={[{ value: '', label: t('audit.everything') }, ...kinds]}
        value={kind ?? ''}
        onChange={(event) => edit({ kind: event.currentTarget.value })}
      />
      <FilterInput
        label={t('audit.name')}
        value={name}
        onApply={(text) => edit({ name: text }, { replace: true })}
        appliesOn="pause"
      />
      <FilterInput
        label={t('audit.user')}
        value={user}
        onApply={(text) => edit({ user: text })}
        appliesOn="leave"
      />
    </>
  );
  return (
    <Part title={t('audit.title')} about={t('audit.about')} actions={filters}>
      <Entries
        key={useVisit()}
        kind={kind}
        user={user}
        name={name}
        mark={mark}
        onClear={() => edit({ kind: '', user: '', name: '' })}
      />
    </Part>
  );
}
