import { Button, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { SshKey } from '../../../../models/contracts/people/keys.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Form } from '../../../ui/Form.tsx';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';

function KeyName({ name, fingerprint, retired }: Omit<SshKey, 'key'>): ReactNode {
  return (
    <Stack gap={0} py={4}>
      <bdi>{name}</bdi>
      <Text size="xs" c="dimmed" truncate>
        {retired ? t('sshKeys.retired') : fingerprint}
      </Text>
    </Stack>
  );
}

export function SshKeys(): ReactNode {
  const list = useCall('GET /keys', {});
  const form = useForm({ initialValues: { key: '', name: '' } });
  const [removing, setRemoving] = useState<SshKey | null>(null);
  if (!list.data) return <Unloaded of={list} />;
  const { keys, hostFingerprint } = list.data;

  async function add(body: typeof form.values): Promise<void> {
    await call('POST /keys', { body });
    form.reset();
    list.reload();
  }

  const columns: Column<SshKey>[] = [
    { title: t('sshKeys.name'), cell: ({ key: _key, ...facts }) => <KeyName {...facts} /> },
    {
      title: t('tokens.lastUsed'),
      width: 'time',
      cell: ({ lastUsed }) => (lastUsed ? <Time at={lastUsed} /> : t('tokens.never')),
    },
    {
      title: t('common.actions'),
      width: 112,
      untitled: true,
      cell: (key) => (
        <Button
          variant="subtle"
          color="gray"
          c="var(--bad)"
          h={28}
          onClick={() => setRemoving(key)}
        >
          {t('sshKeys.remove')}
        </Button>
      ),
    },
  ];

  return (
    <Stack>
      <Form form={form} action={t('sshKeys.add')} onSubmit={add} secondary>
        <Textarea
          label={t('sshKeys.key')}
          description={t('sshKeys.aboutKey')}
          placeholder="ssh-ed25519 AAAA…"
          spellCheck={false}
          required
          {...form.getInputProps('key')}
        />
        <TextInput
          label={t('sshKeys.name')}
          description={t('sshKeys.aboutName')}
          {...form.getInputProps('name')}
        />
      </Form>
      {keys.length > 0 && <DataTable columns={columns} rows={keys} keyOf={({ id }) => id} />}
      <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
        {hostFingerprint ? t('sshKeys.host', { fingerprint: hostFingerprint }) : t('sshKeys.off')}
      </Text>
      {removing && (
        <Confirm
          title={t('sshKeys.removeTitle', { name: removing.name })}
          action={t('sshKeys.remove')}
          onConfirm={() =>
            call('DELETE /keys/:id', { params: { id: removing.id } }).then(list.reload)
          }
          onClose={() => setRemoving(null)}
        >
          {t('sshKeys.aboutRemove')}
        </Confirm>
      )}
    </Stack>
  );
}
