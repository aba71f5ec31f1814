import { Button, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Token } from '../../../models/contracts/users.ts';
import { call } from '../../api/call.ts';
import { useCall } from '../../api/use-call.ts';
import { Copyable } from '../../ui/Copyable.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Form } from '../../ui/Form.tsx';
import { Unloaded } from '../../ui/States.tsx';
import { Time } from '../../ui/Time.tsx';

function RevokeDialog({ token, onClose }: { token: Token; onClose(): void }): ReactNode {
  const form = useForm({ initialValues: {} });
  const revoke = (): Promise<void> =>
    call('DELETE /tokens/:id', { params: { id: token.id } }).then(onClose);
  return (
    <Dialog title={t('tokens.revokeTitle', { name: token.name })} onClose={onClose}>
      <Form form={form} action={t('tokens.revoke')} onSubmit={revoke} onCancel={onClose}>
        <Text>{t('tokens.aboutRevoke')}</Text>
      </Form>
    </Dialog>
  );
}

export function Tokens(): ReactNode {
  const list = useCall('GET /tokens', {});
  const form = useForm({ initialValues: { name: '' } });
  const [fresh, setFresh] = useState<(Token & { token: string }) | undefined>();
  const [revoking, setRevoking] = useState<Token | null>(null);
  if (!list.data) return <Unloaded of={list} />;
  const { tokens } = list.data;

  async function create(body: typeof form.values): Promise<void> {
    setFresh((await call('POST /tokens', { body })).tokens[0]);
    form.reset();
    list.reload();
  }

  function closeDialog(): void {
    setRevoking(null);
    list.reload();
  }

  const columns: Column<Token>[] = [
    { title: t('tokens.name'), cell: ({ name }) => name },
    {
      title: t('common.created'),
      width: 'time',
      from: 'medium',
      cell: ({ created }) => <Time at={created} />,
    },
    {
      title: t('tokens.lastUsed'),
      width: 'time',
      cell: ({ lastUsed }) => (lastUsed ? <Time at={lastUsed} /> : t('tokens.never')),
    },
    {
      title: t('common.actions'),
      width: 92,
      untitled: true,
      cell: (token) => (
        <Button
          variant="subtle"
          color="gray"
          c="var(--bad)"
          h={28}
          onClick={() => setRevoking(token)}
        >
          {t('tokens.revoke')}
        </Button>
      ),
    },
  ];

  return (
    <Stack>
      <Form form={form} action={t('tokens.create')} onSubmit={create} secondary>
        <TextInput
          label={t('tokens.name')}
          placeholder={t('tokens.namePlaceholder')}
          required
          {...form.getInputProps('name')}
        />
      </Form>
      {fresh && tokens.some(({ id }) => id === fresh.id) && (
        <Stack gap={4} role="status">
          <Text size="sm">{t('tokens.shownOnce')}</Text>
          <Copyable text={fresh.token} />
        </Stack>
      )}
      {tokens.length > 0 && <DataTable columns={columns} rows={tokens} keyOf={({ id }) => id} />}
      {revoking && <RevokeDialog token={revoking} onClose={closeDialog} />}
    </Stack>
  );
}
