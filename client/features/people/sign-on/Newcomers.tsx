import { Button, Group, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Newcomer } from '../../../../models/contracts/people/newcomers.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Section } from '../../../ui/Page.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';

/** Anyone can pick any name at a provider, so the email address shows on narrow screens too. */
function Who({
  newcomer: { name, fullName, email, isVerified, claims },
}: {
  newcomer: Newcomer;
}): ReactNode {
  return (
    <Stack gap={0} py={4} style={{ whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
      {fullName ? `${fullName} (${name})` : name}
      <Text size="sm" c="dimmed">
        {!email && t('newcomers.noAddress')}
        {email && (isVerified ? email : t('newcomers.unverified', { email }))}
      </Text>
      {claims && <Text size="sm">{t('hostImports.claims', { account: claims })}</Text>}
    </Stack>
  );
}

/** Who has signed in at the OpenID Connect provider, and waits for an account. */
export function Newcomers({ onAdmitted }: { onAdmitted(): void }): ReactNode {
  const room = useRoom('newcomers');
  const columns: Column<Newcomer>[] = [
    { title: t('newcomers.who'), cell: (newcomer) => <Who newcomer={newcomer} /> },
    {
      title: t('newcomers.asked'),
      width: 'time',
      from: 'medium',
      cell: ({ asked }) => <Time at={asked} />,
    },
    {
      title: t('common.actions'),
      width: 184,
      untitled: true,
      cell: ({ id, name }) => (
        <Group gap="xs" justify="end" wrap="nowrap">
          <Button
            variant="default"
            h={28}
            aria-label={t('newcomers.admitName', { name })}
            onClick={() =>
              call('POST /newcomers/:id/admit', { params: { id } }).then(onAdmitted, reportFailure)
            }
          >
            {t('newcomers.admit')}
          </Button>
          <Button
            variant="subtle"
            color="gray"
            h={28}
            aria-label={t('newcomers.dismissName', { name })}
            onClick={() => call('DELETE /newcomers/:id', { params: { id } }).catch(reportFailure)}
          >
            {t('newcomers.dismiss')}
          </Button>
        </Group>
      ),
    },
  ];

  const newcomers = room.data?.newcomers;
  return (
    <Section title={t('newcomers.title')} about={t('newcomers.about')}>
      {!newcomers && <Unloaded of={room} />}
      {newcomers?.length === 0 && <Text c="dimmed">{t('newcomers.none')}</Text>}
      {newcomers && newcomers.length > 0 && (
        <DataTable columns={columns} rows={newcomers} keyOf={({ id }) => id} />
      )}
    </Section>
  );
}
