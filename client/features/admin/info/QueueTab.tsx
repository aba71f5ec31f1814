import { Anchor, Group, Text } from '@mantine/core';
import { t } from 'i18next';
import { ListChecks, RotateCw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { QueueStatus, TaskLists, TaskView } from '../../../../models/contracts/admin/queue.ts';
import { call } from '../../../api/call.ts';
import { reportFailure, reportSuccess } from '../../../api/notices.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Action } from '../../../ui/Action.tsx';
import { IconButton } from '../../../ui/IconButton.tsx';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { EmptyState, Problem, Unloaded } from '../../../ui/States.tsx';
import { Timestamp } from '../../../ui/Time.tsx';
import classes from './info.module.css';
import { Part } from './parts.tsx';

const LISTS = ['currentTasks', 'futureTasks', 'failedTasks'] as const;

async function pingHook(): Promise<void> {
  const { status } = await call('POST /queue/ping', {});
  if (status.pingError === null) reportSuccess(t('queue.hookWorks'));
}

function Workers({ workers, maxWorkers, pingError }: QueueStatus): ReactNode {
  const actions = (
    <>
      <Action
        disabled={workers >= maxWorkers}
        run={() => call('POST /queue/workers', { body: {} })}
      >
        {t('queue.start')}
      </Action>
      <Action disabled={workers === 0} run={() => call('DELETE /queue/workers', {})}>
        {t('queue.retire')}
      </Action>
      <Action run={pingHook}>{t('queue.ping')}</Action>
    </>
  );
  return (
    <Part
      title={t('queue.workers')}
      about={t('queue.running', { workers, maxWorkers })}
      actions={actions}
    >
      {workers === 0 && <Problem>{t('queue.stalled')}</Problem>}
      {pingError && <Problem>{pingError}</Problem>}
    </Part>
  );
}

function Summary({ type, subject, review, reason }: TaskView): ReactNode {
  return (
    <div className={classes.text}>
      <code>{type}</code> <bdi>{subject}</bdi>{' '}
      {review !== null && (
        <Anchor component={Link} to={`/reviews/${review}`} inherit>
          {t('queue.review', { review })}
        </Anchor>
      )}
      {reason && <p>{reason}</p>}
    </div>
  );
}

function RecoveryActions({ id, state, canRetry }: TaskView): ReactNode {
  if (state !== 'failed') return null;
  const retry = (): Promise<unknown> =>
    call('POST /queue/failed/:id/retry', { params: { id } }).catch(reportFailure);
  const dismiss = (): Promise<unknown> =>
    call('DELETE /queue/failed/:id', { params: { id } }).catch(reportFailure);
  return (
    <Group gap={0} justify="end" wrap="nowrap">
      {canRetry && (
        <IconButton label={t('common.retry')} onClick={retry}>
          <RotateCw />
        </IconButton>
      )}
      <IconButton label={t('common.dismiss')} onClick={dismiss}>
        <X />
      </IconButton>
    </Group>
  );
}

function Tasks({ lists, name }: { lists: TaskLists; name: (typeof LISTS)[number] }): ReactNode {
  const [tasks, total] = [lists[name], lists.counts[name]];
  if (tasks.length === 0) return null;
  const columns: Column<TaskView>[] = [
    { title: t('queue.task'), cell: (task) => <Summary {...task} /> },
    { title: t('queue.state'), width: 80, cell: ({ state }) => t(`queue.states.${state}`) },
    { title: t('queue.attempts'), width: 80, from: 'medium', cell: ({ attempts }) => attempts },
    {
      title: t('info.time'),
      width: 170,
      from: 'medium',
      cell: ({ time }) => <Timestamp at={time} />,
    },
    {
      title: t('common.actions'),
      width: 76,
      untitled: true,
      cell: (task) => <RecoveryActions {...task} />,
    },
  ];
  return (
    <Part title={t(`queue.lists.${name}`)}>
      <DataTable columns={columns} rows={tasks} keyOf={({ id }) => id} />
      {total > tasks.length && (
        <Text size="sm" c="dimmed">
          {t('queue.more', { count: total - tasks.length })}
        </Text>
      )}
    </Part>
  );
}

export function QueueTab({ mark }: { mark: string }): ReactNode {
  const health = useRoom('health');
  const loaded = useCall('GET /queue/tasks', {}, mark);
  if (!health.data) return <Unloaded of={health} />;
  if (!loaded.data) return <Unloaded of={loaded} />;
  const lists = loaded.data;
  return (
    <>
      <Workers {...health.data.status} />
      {lists.currentTasks.length + lists.futureTasks.length === 0 && (
        <EmptyState icon={ListChecks} title={t('queue.empty')} />
      )}
      {LISTS.map((name) => (
        <Tasks key={name} lists={lists} name={name} />
      ))}
    </>
  );
}
