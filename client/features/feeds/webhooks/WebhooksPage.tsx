import { ActionIcon, Anchor, Button, Menu } from '@mantine/core';
import { t } from 'i18next';
import { Ellipsis, Pause, Plus, Webhook as WebhookIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Delivery, Webhook } from '../../../../models/contracts/feeds/webhooks.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { useProject } from '../../../sync/directory.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Page } from '../../../ui/Page.tsx';
import { Principal } from '../../../ui/people/Principal.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { DeliveryMark } from './DeliveryLog.tsx';
import { WebhookDialog, type WebhookTask } from './WebhookDialog.tsx';
import classes from './webhooks.module.css';

interface RowProps {
  webhook: Webhook;
  onPick(task: WebhookTask): void;
}

function Name({ webhook, onPick }: RowProps): ReactNode {
  const name = <bdi>{webhook.name}</bdi>;
  if (useUser()?.id !== webhook.owner) return name;
  return (
    <Anchor component="button" inherit onClick={() => onPick({ kind: 'log', webhook })}>
      {name}
    </Anchor>
  );
}

function Sends({ events, project }: Webhook): ReactNode {
  const place = useProject(project ?? undefined)?.name ?? project;
  return [place, events.join(', ')].filter(Boolean).join(': ');
}

function Status({ paused, latest }: { paused: boolean; latest: Delivery | undefined }): ReactNode {
  const label = latest ? t(`deliveries.statuses.${latest.status}`) : t('webhooks.active');
  return (
    <span className={classes.status} title={latest?.problem ?? undefined}>
      {paused ? <Pause /> : latest && <DeliveryMark status={latest.status} />}
      {paused ? t('webhooks.paused') : label}
    </span>
  );
}

function Actions({ webhook, onPick }: RowProps): ReactNode {
  const { id, name, owner, paused } = webhook;
  const isOwn = useUser()?.id === owner;
  const toggle = (): Promise<unknown> =>
    call('PATCH /webhooks/:id', { params: { id }, body: { paused: !paused } }).catch(reportFailure);
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon display="flex" aria-label={t('common.actionsFor', { name })}>
          <Ellipsis />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {isOwn && (
          <>
            <Menu.Item onClick={() => onPick({ kind: 'log', webhook })}>
              {t('deliveries.title')}
            </Menu.Item>
            <Menu.Item onClick={() => onPick({ kind: 'edit', webhook })}>
              {t('common.edit')}
            </Menu.Item>
            <Menu.Item onClick={() => onPick({ kind: 'rekey', webhook })}>
              {t('webhooks.rekey')}
            </Menu.Item>
          </>
        )}
        <Menu.Item onClick={toggle}>{t(paused ? 'webhooks.resume' : 'webhooks.pause')}</Menu.Item>
        <Menu.Item c="var(--bad)" onClick={() => onPick({ kind: 'delete', webhook })}>
          {t('common.delete')}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

export function WebhooksPage(): ReactNode {
  const room = useRoom('webhooks');
  const [task, setTask] = useState<WebhookTask | null>(null);
  if (!room.data) return <Unloaded of={room} />;
  const { webhooks, latest } = room.data;

  const columns: Column<Webhook>[] = [
    { title: t('webhooks.name'), cell: (webhook) => <Name webhook={webhook} onPick={setTask} /> },
    { title: t('webhooks.sends'), from: 'medium', cell: (webhook) => <Sends {...webhook} /> },
    {
      title: t('webhooks.format'),
      width: 130,
      from: 'wide',
      cell: ({ format }) => t(`webhooks.formats.${format}`),
    },
    {
      title: t('webhooks.owner'),
      width: 200,
      from: 'medium',
      cell: ({ owner }) => <Principal id={owner} linked />,
    },
    {
      title: t('webhooks.status'),
      width: 120,
      cell: ({ id, paused }) => (
        <Status paused={paused} latest={latest.find(({ webhook }) => webhook === id)} />
      ),
    },
    {
      title: t('common.actions'),
      width: 44,
      untitled: true,
      cell: (webhook) => <Actions webhook={webhook} onPick={setTask} />,
    },
  ];
  const add = (
    <Button leftSection={<Plus />} onClick={() => setTask({ kind: 'add' })}>
      {t('webhooks.add')}
    </Button>
  );

  return (
    <Page title={t('webhooks.title')} actions={add}>
      {webhooks.length > 0 ? (
        <DataTable columns={columns} rows={webhooks} keyOf={({ id }) => id} />
      ) : (
        <EmptyState icon={WebhookIcon} title={t('webhooks.empty')}>
          <p>{t('webhooks.about')}</p>
        </EmptyState>
      )}
      <WebhookDialog task={task} onClose={() => setTask(null)} />
    </Page>
  );
}
