import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ChangeSummary } from '../../../../models/contracts/repositories/files.ts';
import { Person } from '../../../ui/people/Person.tsx';

export function ChangeLink({ stamp: { change, title } }: { stamp: ChangeSummary }): ReactNode {
  return (
    <Link to={`/changes/${change}`} title={title}>
      {title || t('review.untitled')}
    </Link>
  );
}

export function Author({ stamp: { user, userExists } }: { stamp: ChangeSummary }): ReactNode {
  return userExists ? <Person id={user} /> : <bdi>{user}</bdi>;
}
