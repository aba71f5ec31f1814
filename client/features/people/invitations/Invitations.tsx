import { Group, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CallReply } from '../../../../models/contracts/calls.ts';
import type { Invitation } from '../../../../models/contracts/people/invitations.ts';
import type { Role } from '../../../../models/contracts/people/users.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Form } from '../../../ui/Form.tsx';
import { IconButton } from '../../../ui/IconButton.tsx';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Problem } from '../../../ui/States.tsx';
import { formatDay } from '../../../ui/Time.tsx';

const ROLES: Role[] = ['user', 'admin', 'super'];

function columnsOf(revoke: (id: number) => void): Column<Invitation>[] {
  return [
    {
      title: t('fields.email'),
      cell: ({ email, account }) => (account ? `${email} (${account})` : email),
    },
    {
      title: t('fields.role'),
      width: 120,
      from: 'medium',
      cell: ({ role }) => t(`roles.${role}`),
    },
    { title: t('invitations.expires'), width: 112, cell: ({ expires }) => formatDay(expires) },
    {
      title: t('common.actions'),
      width: 44,
      untitled: true,
      cell: ({ id, email }) => (
        <IconButton label={t('invitations.revoke', { email })} onClick={() => revoke(id)}>
          <X />
        </IconButton>
      ),
    },
  ];
}

function outcomeOf({
  isMailed,
  mailProblem,
}: CallReply<'POST /invitations'>): 'mailed' | 'notMailed' | 'passOn' {
  if (mailProblem) return 'passOn';
  return isMailed ? 'mailed' : 'notMailed';
}

/** Sends invitations, and lists those that are still open. */
export function Invitations(): ReactNode {
  const { data, reload } = useCall('GET /invitations', {});
  const form = useForm({ initialValues: { email: '', role: 'user' as Role, account: '' } });
  const [sent, setSent] = useState<(CallReply<'POST /invitations'> & { email: string }) | null>(
    null,
  );
  const unclaimed =
    useCall('GET /users', { query: {} }).data?.users.filter((user) => user.unclaimed) ?? [];
  const isSuper = useUser()?.isSuper;

  async function invite(body: typeof form.values): Promise<void> {
    setSent({ ...(await call('POST /invitations', { body })), email: body.email });
    form.reset();
    reload();
  }

  function revoke(id: number): void {
    setSent(null);
    call('DELETE /invitations/:id', { params: { id } }).then(reload, reportFailure);
  }

  return (
    <Stack gap="md">
      <Text size="sm" c="dimmed">
        {t('invitations.about')}
      </Text>
      <Form form={form} action={t('invitations.invite')} onSubmit={invite}>
        <Group align="start" gap="xs">
          <TextInput
            label={t('fields.email')}
            inputMode="email"
            flex={1}
            required
            data-autofocus
            {...form.getInputProps('email')}
          />
          {isSuper && (
            <NativeSelect
              label={t('fields.role')}
              data={ROLES.map((value) => ({ value, label: t(`roles.${value}`) }))}
              {...form.getInputProps('role')}
            />
          )}
        </Group>
        {unclaimed.length > 0 && (
          <NativeSelect
            label={t('hostImports.account')}
            data={[
              { value: '', label: t('hostImports.newAccount') },
              ...unclaimed.map(({ id, fullName }) => ({ value: id, label: `${fullName} (${id})` })),
            ]}
            {...form.getInputProps('account')}
          />
        )}
      </Form>
      {sent && (
        <>
          {sent.mailProblem && <Problem>{sent.mailProblem}</Problem>}
          <Text size="sm" role="status">
            {t(`invitations.${outcomeOf(sent)}`, { email: sent.email })}
          </Text>
          <Copyable text={sent.link} />
        </>
      )}
      {data && data.invitations.length > 0 && (
        <DataTable columns={columnsOf(revoke)} rows={data.invitations} keyOf={({ id }) => id} />
      )}
    </Stack>
  );
}
