import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Database, GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Entry } from '../../../../models/contracts/repositories/files.ts';
import { useUser } from '../../../api/session.ts';
import { EmptyState } from '../../../ui/States.tsx';
import { EntryTable } from './EntryTable.tsx';
import { CloneAddress } from './Sharing.tsx';

/** What lies above the folders: the depots, or the branches of one. */
export function TopLevel({ names, entries }: { names: string[]; entries: Entry[] }): ReactNode {
  const user = useUser();
  const [depot] = names;
  if (entries.length > 0) return <EntryTable parent={names.join('/')} entries={entries} />;
  if (!depot) {
    return (
      <EmptyState icon={Database} title={t('files.empty.depots')}>
        {user?.isAdmin && (
          <Button component={Link} to="/depots">
            {t('depots.add')}
          </Button>
        )}
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={GitBranch} title={t('files.empty.branches')}>
      <CloneAddress depot={depot} />
    </EmptyState>
  );
}
