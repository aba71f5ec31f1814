import { t } from 'i18next';
import {
  ArrowUpToLine,
  Check,
  CircleDashed,
  GitMerge,
  ListOrdered,
  LoaderCircle,
  TriangleAlert,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { TestRunView } from '../../../../models/contracts/automation/test-runs.ts';
import type { EntryState, QueueEntryView } from '../../../../models/contracts/landing/queue.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Chip, type Mark } from '../../../ui/Chip.tsx';
import { IconButton } from '../../../ui/IconButton.tsx';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import lists from '../../../ui/lists/list-page.module.css';
import { RunMark } from '../../../ui/marks/RunMark.tsx';
import { Person } from '../../../ui/people/Person.tsx';
import { EmptyState, Problem, Unloaded } from '../../../ui/States.tsx';
import { DepotPage } from '../../repositories/frame/DepotPage.tsx';
import classes from './queue.module.css';
import { type PlacedEntry, usePlaces } from './use-queue.ts';

const MARKS: Record<EntryState, Mark> = {
  waiting: [CircleDashed, 'muted'],
  testing: [LoaderCircle, 'info'],
  passed: [Check, 'good'],
  failing: [TriangleAlert, 'bad'],
  conflicting: [GitMerge, 'bad'],
};

function Run({ run: { title, status, url, flaky } }: { run: TestRunView }): ReactNode {
  const name = <bdi>{flaky ? t('runs.flaky', { title }) : title}</bdi>;
  return (
    <span className={classes.run} title={title}>
      <RunMark status={status} label={t(`runs.statuses.${status}`)} />
      {url ? (
        <a href={url} target="_blank" rel="noreferrer">
          {name}
        </a>
      ) : (
        name
      )}
    </span>
  );
}

function Actions({ entry }: { entry: PlacedEntry }): ReactNode {
  const { review: id, place, canMoveToFront, canRemove } = entry;
  const params = { id };
  return (
    <div className={classes.actions}>
      {canMoveToFront && place > 1 && (
        <IconButton
          label={t('commitQueue.toFront', { id })}
          onClick={() => call('POST /reviews/:id/queue/front', { params }).catch(reportFailure)}
        >
          <ArrowUpToLine />
        </IconButton>
      )}
      {canRemove && (
        <IconButton
          label={t('commitQueue.remove', { id })}
          onClick={() => call('DELETE /reviews/:id/autocommit', { params }).catch(reportFailure)}
        >
          <X />
        </IconButton>
      )}
    </div>
  );
}

function columns(): Column<PlacedEntry>[] {
  return [
    {
      title: t('commitQueue.columns.place'),
      width: 32,
      untitled: true,
      cell: ({ place }) => place,
    },
    {
      title: t('commitQueue.columns.review'),
      cell: ({ review, title }) => (
        <Link to={`/reviews/${review}`} className={lists.title} title={title}>
          {title || t('review.untitled')}
        </Link>
      ),
    },
    {
      title: t('reviews.columns.author'),
      width: 152,
      from: 'wide',
      cell: ({ author }) => <Person id={author} />,
    },
    {
      title: t('reviews.columns.state'),
      width: 120,
      cell: ({ state, about }) => (
        <span title={t(`commitQueue.about.${about}`)}>
          <Chip mark={MARKS[state]}>{t(`commitQueue.states.${state}`)}</Chip>
        </span>
      ),
    },
    {
      title: t('runs.title'),
      from: 'medium',
      cell: ({ runs }) => (
        <div className={classes.runs}>
          {runs.map((run) => (
            <Run key={run.id} run={run} />
          ))}
        </div>
      ),
    },
    {
      title: t('commitQueue.columns.wait'),
      width: 128,
      from: 'medium',
      cell: ({ wait, about }) =>
        wait ?? t(`commitQueue.wait.${about === 'overdue' ? about : 'unknown'}`),
    },
    {
      title: t('commitQueue.columns.actions'),
      width: 76,
      untitled: true,
      cell: (entry) => <Actions entry={entry} />,
    },
  ];
}

function BranchQueue({ all, branch }: { all: QueueEntryView[]; branch: string }): ReactNode {
  const entries = usePlaces(all, branch);
  const outage = entries.find((entry) => entry.outage)?.outage;
  return (
    <section className={classes.branch} aria-label={branch}>
      <h2>
        <code>{branch}</code>
      </h2>
      {outage && <Problem>{`${t('commitQueue.about.outage')} ${outage}`}</Problem>}
      <DataTable columns={columns()} rows={entries} keyOf={({ id }) => id} />
    </section>
  );
}

export function QueuePage(): ReactNode {
  const { name = '' } = useParams();
  const room = useRoom('queue', name);
  const entries = room.data?.entries;
  const branches = [...new Set(entries?.map(({ branch }) => branch))];
  return (
    <DepotPage name={name} tab="queue">
      {!entries && <Unloaded of={room} />}
      {entries?.length === 0 && (
        <EmptyState icon={ListOrdered} title={t('commitQueue.empty')}>
          <p>{t('commitQueue.aboutEmpty')}</p>
        </EmptyState>
      )}
      {branches.map((branch) => (
        <BranchQueue key={branch} all={entries ?? []} branch={branch} />
      ))}
    </DepotPage>
  );
}
