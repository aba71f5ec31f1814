import { t } from 'i18next';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Navigate, useParams } from 'react-router';
import { COMMIT_PREFIX } from '../../../../models/contracts/repositories/commit-ids.ts';
import type { FoundCommit } from '../../../../models/contracts/reviews/commits.ts';
import { useCall } from '../../../api/use-call.ts';
import { BranchName } from '../../../ui/GitNames.tsx';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Page } from '../../../ui/Page.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';

/** How many digits to show beyond those that the commits share. */
const MORE_DIGITS = 5;

function columnsFor(prefix: string): Column<FoundCommit>[] {
  return [
    {
      title: t('changes.columns.description'),
      cell: ({ url, commit, title }) => (
        <Link to={url}>
          <code>{commit.slice(0, prefix.length + MORE_DIGITS)}</code> <bdi>{title}</bdi>
        </Link>
      ),
    },
    { title: t('changes.columns.branch'), width: 168, cell: (found) => <BranchName {...found} /> },
    {
      title: t('commits.shownIn'),
      width: 168,
      from: 'medium',
      cell: ({ review, change }) =>
        review ? t('review.name', review) : t('change.name', { id: change }),
    },
  ];
}

/** `/commits/<id>` leads to where that commit is shown, or says why it cannot. */
export function CommitPage(): ReactNode {
  const { id = '' } = useParams();
  const isId = COMMIT_PREFIX.test(id);
  const loaded = useCall('GET /commits', isId ? { query: { ids: [id] } } : null);
  if (!isId) return <EmptyState icon={SearchX} title={t('commits.noId')} />;
  if (!loaded.data) return <Unloaded of={loaded} />;

  const { commits } = loaded.data;
  const [first, second] = commits;
  if (!first) {
    return (
      <EmptyState icon={SearchX} title={t('commits.unknown', { id })}>
        <p>{t('commits.aboutUnknown')}</p>
      </EmptyState>
    );
  }
  if (!second) return <Navigate to={first.url} replace />;
  return (
    <Page title={t('commits.several', { id })}>
      <DataTable columns={columnsFor(id)} rows={commits} keyOf={({ url }) => url} />
    </Page>
  );
}
