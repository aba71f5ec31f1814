import { Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import { RotateCw, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Delivery } from '../../../../models/contracts/feeds/webhooks.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Action } from '../../../ui/Action.tsx';
import { RunMark } from '../../../ui/marks/RunMark.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { ExchangeView } from '../../../ui/TryIt.tsx';
import classes from './webhooks.module.css';

const MARKS = { pending: 'running', delivered: 'pass', failed: 'fail' } as const;

export function DeliveryMark({ status }: Pick<Delivery, 'status'>): ReactNode {
  return <RunMark status={MARKS[status]} label={t(`deliveries.statuses.${status}`)} />;
}

function Details({ delivery: { id, attempts, status } }: { delivery: Delivery }): ReactNode {
  const loaded = useCall('GET /deliveries/:id', { params: { id } }, attempts);
  if (!loaded.data) return <Unloaded of={loaded} />;
  const { exchange } = loaded.data;
  return (
    <Stack gap="xs" pb="sm">
      {exchange ? (
        <ExchangeView exchange={exchange} />
      ) : (
        <Text size="sm">{t('deliveries.notSent')}</Text>
      )}
      <Action
        w="fit-content"
        leftSection={<RotateCw />}
        disabled={status === 'pending'}
        run={() => call('POST /deliveries/:id/redeliver', { params: { id } })}
      >
        {t('deliveries.again')}
      </Action>
    </Stack>
  );
}

function Entry({ delivery }: { delivery: Delivery }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { status, event, problem, attempts, created } = delivery;
  const notes = [problem, attempts > 1 && t('deliveries.attempts', { count: attempts })];
  return (
    <details
      className={classes.entry}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <DeliveryMark status={status} />
        <code>{event}</code>
        <small>{notes.filter(Boolean).join(' · ')}</small>
        <Time at={created} />
      </summary>
      {isOpen && <Details delivery={delivery} />}
    </details>
  );
}

export function DeliveryLog({ webhook }: { webhook: number }): ReactNode {
  const room = useRoom('deliveries', webhook);
  if (!room.data) return <Unloaded of={room} />;
  const { deliveries } = room.data;
  if (deliveries.length === 0) return <EmptyState icon={Send} title={t('deliveries.empty')} />;
  return deliveries.map((delivery) => <Entry key={delivery.id} delivery={delivery} />);
}
