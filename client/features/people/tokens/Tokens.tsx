import { Button, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { NewToken, Token } from '../../../../models/contracts/people/tokens.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { formatDay, Time } from '../../../ui/Time.tsx';
import { TokenForm } from './TokenForm.tsx';

function hasExpired({ expires }: Token): boolean {
  return expires !== null && expires * 1000 <= Date.now();
}

function TokenName({ token }: { token: Token }): ReactNode {
  const { name, readOnly, depots, expires } = token;
  const limits = [
    readOnly && t('tokens.readOnly'),
    depots?.join(', '),
    expires &&
      t(hasExpired(token) ? 'tokens.expired' : 'tokens.expires', { day: formatDay(expires) }),
  ];
  return (
    <Stack gap={0} py={4}>
      <bdi>{name}</bdi>
      <Text size="xs" c="dimmed" style={{ whiteSpace: 'normal' }}>
        {limits.filter(Boolean).join(' · ') || t('tokens.unlimited')}
      </Text>
    </Stack>
  );
}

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

/** One's own tokens, or those of the service account with the id `service`. */
export function Tokens({ service }: { service?: string }): ReactNode {
  const params = service === undefined ? null : { id: service };
  const own = useCall('GET /tokens', params ? null : {});
  const ofService = useCall('GET /serviceaccounts/:id/tokens', params && { params });
  const list = params ? ofService : own;
  const [fresh, setFresh] = useState<(Token & { token: string }) | undefined>();
  const [revoking, setRevoking] = useState<Token | null>(null);
  if (!list.data) return <Unloaded of={list} />;
  const { tokens } = list.data;

  async function create(body: NewToken): Promise<void> {
    const reply = params
      ? await call('POST /serviceaccounts/:id/tokens', { params, body })
      : await call('POST /tokens', { body });
    setFresh(reply.tokens[0]);
    list.reload();
  }

  function closeDialog(): void {
    setRevoking(null);
    list.reload();
  }

  const columns: Column<Token>[] = [
    { title: t('tokens.name'), cell: (token) => <TokenName token={token} /> },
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
      <TokenForm isCautious={params !== null} onCreate={create} />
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
