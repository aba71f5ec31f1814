import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ChangeView } from '../../../models/contracts/changes.ts';
import { branchRoot } from '../../../models/rules/depot-path.ts';
import { splitDescription } from '../../../models/rules/descriptions.ts';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Person } from '../../ui/Person.tsx';
import { Time } from '../../ui/Time.tsx';
import classes from '../reviews/reviews.module.css';
import { changesPath } from './address.ts';

function Description({ change }: { change: ChangeView }): ReactNode {
  const { title } = splitDescription(change.description);
  return (
    <Link to={`/changes/${change.id}`} className={classes.title} title={title}>
      {title || t('review.untitled')}
    </Link>
  );
}

function changeColumns(): Column<ChangeView>[] {
  return [
    {
      title: t('changes.columns.id'),
      width: 72,
      from: 'medium',
      cell: ({ id }) => <Link to={`/changes/${id}`}>{id}</Link>,
    },
    { title: t('changes.columns.description'), cell: (change) => <Description change={change} /> },
    {
      title: t('changes.columns.user'),
      width: 168,
      from: 'medium',
      cell: ({ user, userExists }) => (userExists ? <Person id={user} /> : <bdi>{user}</bdi>),
    },
    {
      title: t('changes.columns.branch'),
      width: 168,
      from: 'wide',
      cell: (change) => <Link to={changesPath(branchRoot(change))}>{branchRoot(change)}</Link>,
    },
    {
      title: t('changes.columns.review'),
      width: 68,
      cell: ({ review: id }) =>
        id && (
          <Link to={`/reviews/${id}`} aria-label={t('review.name', { id })}>
            #{id}
          </Link>
        ),
    },
    { title: t('changes.columns.time'), width: 80, cell: ({ time }) => <Time at={time} /> },
  ];
}

export function ChangeTable({ changes }: { changes: readonly ChangeView[] }): ReactNode {
  return <DataTable columns={changeColumns()} rows={changes} keyOf={({ id }) => id} />;
}
