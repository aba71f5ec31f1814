import { Badge, Stack } from '@mantine/core';
import { t } from 'i18next';
import { GitPullRequestCreateArrow, ShieldHalf, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { RefRow } from '../../../../models/contracts/landing/refs.ts';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Copyable } from '../../../ui/Copyable.tsx';
import { IconButton, IconLink } from '../../../ui/IconButton.tsx';
import type { Column } from '../../../ui/lists/DataTable.tsx';
import { filesPath } from '../places/address.ts';
import classes from './home.module.css';
import { RefTable } from './RefTable.tsx';

interface RowProps {
  depot: DepotView;
  branch: RefRow;
}

function comparisonOf({ depot, branch }: RowProps): string {
  return `/compare?${new URLSearchParams({ depot: depot.name, head: branch.name })}`;
}

function Name({ depot, branch: { name } }: RowProps): ReactNode {
  return (
    <div className={classes.name}>
      <Link to={filesPath(`${depot.name}/${name}`)} title={name}>
        {name}
      </Link>
      {name === depot.defaultBranch && <Badge>{t('depotHome.default')}</Badge>}
      {depot.protectedBranches.includes(name) && (
        <ShieldHalf role="img" aria-label={t('depotHome.protected')}>
          <title>{t('depotHome.protected')}</title>
        </ShieldHalf>
      )}
    </div>
  );
}

function Divergence(props: RowProps): ReactNode {
  const { divergence } = props.branch;
  if (!divergence) return null;
  const words = t('depotHome.divergence', divergence);
  return (
    <Link to={comparisonOf(props)} className={classes.divergence} title={words}>
      <span>{words}</span>
      <span>
        ↑{divergence.ahead} ↓{divergence.behind}
      </span>
    </Link>
  );
}

function Review(props: RowProps): ReactNode {
  const { name, reviews, divergence } = props.branch;
  if (reviews.length > 0) {
    return reviews.map((id) => (
      <Link key={id} to={`/reviews/${id}`} aria-label={t('review.name', { id })}>
        #{id}{' '}
      </Link>
    ));
  }
  if (!divergence?.ahead || !props.depot.canWrite) return null;
  return (
    <IconLink to={comparisonOf(props)} label={t('depotHome.requestReview', { name })}>
      <GitPullRequestCreateArrow />
    </IconLink>
  );
}

function DeleteDialog({ depot, branch, onClose }: RowProps & { onClose(): void }): ReactNode {
  const { name, commit, divergence, reviews } = branch;
  const isMirror = useRoom('mirrors').data?.mirrors.some((one) => one.depot === depot.name);
  const ahead = divergence?.ahead ?? 0;

  async function remove(): Promise<void> {
    const input = { params: { name: depot.name }, query: { branch: name, commit } };
    const { notes } = await call('DELETE /depots/:name/branches', input);
    reportSuccess([t('depotHome.delete.done', { name }), ...notes].join(' '));
  }

  return (
    <Confirm
      title={t('depotHome.delete.title', { name })}
      action={t('common.delete')}
      destroys
      onConfirm={remove}
      onClose={onClose}
    >
      <Stack gap="xs">
        {ahead > 0 && (
          <span>{t('depotHome.delete.unmerged', { count: ahead, base: depot.defaultBranch })}</span>
        )}
        {reviews.map((id) => (
          <span key={id}>{t('depotHome.delete.review', { id })}</span>
        ))}
        {isMirror && <b>{t('depotHome.delete.upstream')}</b>}
        <span>{t('depotHome.delete.commit')}</span>
        <Copyable text={commit} />
      </Stack>
    </Confirm>
  );
}

export function Branches({ depot }: { depot: DepotView }): ReactNode {
  const { name, defaultBranch, protectedBranches, canWrite } = depot;
  const [doomed, setDoomed] = useState<RefRow | null>(null);
  const followers = useRoom('reviews').data?.reviews.filter(
    (review) => review.depot === name && review.source,
  );
  const news = followers?.map((review) => `${review.id} ${tabOf(review)} ${review.source?.name}`);
  const canDelete = (branch: string): boolean =>
    canWrite && branch !== defaultBranch && !protectedBranches.includes(branch);

  const columns: Column<RefRow>[] = [
    {
      title: t('depotHome.against', { base: defaultBranch }),
      width: 'clamp(96px, 15vw, 176px)',
      cell: (branch) => <Divergence depot={depot} branch={branch} />,
    },
    {
      title: t('changes.columns.review'),
      width: 68,
      cell: (branch) => <Review depot={depot} branch={branch} />,
    },
    {
      title: t('common.actions'),
      width: 44,
      untitled: true,
      cell: (branch) =>
        canDelete(branch.name) && (
          <IconButton
            label={t('depotHome.delete.open', { name: branch.name })}
            onClick={() => setDoomed(branch)}
          >
            <Trash2 />
          </IconButton>
        ),
    },
  ];
  return (
    <>
      <RefTable
        depot={name}
        kind="branch"
        nameOf={(branch) => <Name depot={depot} branch={branch} />}
        columns={columns}
        revision={`${defaultBranch} ${news}`}
      />
      {doomed && <DeleteDialog depot={depot} branch={doomed} onClose={() => setDoomed(null)} />}
    </>
  );
}
