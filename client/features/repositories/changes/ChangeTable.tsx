import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ChangeView } from '../../../../models/contracts/repositories/changes.ts';
import { branchRoot, placeName } from '../../../../models/rules/repositories/depot-path.ts';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Person } from '../../../ui/people/Person.tsx';
import { Time } from '../../../ui/Time.tsx';
import { changesPath } from '../frame/changes-address.ts';
import { CHANGE_NUMBER_WIDTH, ChangeNumber } from '../places/ChangeNumber.tsx';
import { ListedDescription } from './ListedDescription.tsx';

function changeColumns(): Column<ChangeView>[] {
  return [
    {
      title: t('changes.columns.id'),
      width: CHANGE_NUMBER_WIDTH,
      from: 'medium',
      cell: ({ id, commit }) => <ChangeNumber change={id} commit={commit} />,
    },
    {
      title: t('changes.columns.description'),
      cell: ({ id, description }) => <ListedDescription text={description} to={`/changes/${id}`} />,
    },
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
      cell: (change) => <Link to={changesPath(branchRoot(change))}>{placeName(change)}</Link>,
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
    { title: t('changes.columns.time'), width: 'time', cell: ({ time }) => <Time at={time} /> },
  ];
}

export function ChangeTable({ changes }: { changes: readonly ChangeView[] }): ReactNode {
  return <DataTable columns={changeColumns()} rows={changes} keyOf={({ id }) => id} />;
}
