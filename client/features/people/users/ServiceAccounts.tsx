import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { UserView } from '../../../../models/contracts/people/users.ts';
import { call } from '../../../api/call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Section } from '../../../ui/Page.tsx';
import { Principal } from '../../../ui/people/Principal.tsx';
import { Tokens } from '../tokens/Tokens.tsx';
import { DisableDialog } from './DisableDialog.tsx';

function AddDialog({
  onAdded,
  onClose,
}: {
  onAdded(id?: string): void;
  onClose(): void;
}): ReactNode {
  const form = useForm({ initialValues: { User: '', FullName: '' } });
  const add = async (body: typeof form.values): Promise<void> =>
    onAdded((await call('POST /serviceaccounts', { body })).users[0]?.id);
  return (
    <Dialog title={t('services.add')} onClose={onClose}>
      <Form form={form} action={t('services.create')} onSubmit={add} onCancel={onClose}>
        <TextInput
          label={t('fields.userName')}
          required
          data-autofocus
          {...form.getInputProps('User')}
        />
        <TextInput label={t('services.name')} {...form.getInputProps('FullName')} />
      </Form>
    </Dialog>
  );
}

interface Props {
  users: readonly UserView[];
  onChanged(): void;
}

/** The service accounts among all users, and their tokens. */
export function ServiceAccounts({ users, onChanged }: Props): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const [opened, setOpened] = useState<string>();
  const [switching, setSwitching] = useState<UserView>();
  const services = users.filter(({ type }) => type === 'service');

  function showAdded(id?: string): void {
    setAdding(false);
    setOpened(id);
    onChanged();
  }

  function endSwitching(): void {
    setSwitching(undefined);
    onChanged();
  }

  const columns: Column<UserView>[] = [
    { title: t('services.name'), cell: ({ id }) => <Principal id={id} linked /> },
    { title: t('fields.userName'), from: 'medium', cell: ({ id }) => id },
    {
      title: t('common.actions'),
      width: 176,
      untitled: true,
      cell: (user) => (
        <Group gap="xs" justify="end" wrap="nowrap">
          {!user.disabled && (
            <Button
              variant="default"
              h={28}
              aria-label={t('services.tokensOf', { id: user.id })}
              onClick={() => setOpened(user.id)}
            >
              {t('services.tokens')}
            </Button>
          )}
          <Button variant="subtle" color="gray" h={28} onClick={() => setSwitching(user)}>
            {t(user.disabled ? 'disabling.enable' : 'disabling.disable')}
          </Button>
        </Group>
      ),
    },
  ];

  return (
    <Stack mt="xl">
      <Section title={t('services.title')} about={t('services.about')}>
        <Stack align="start">
          {services.length > 0 && (
            <DataTable columns={columns} rows={services} keyOf={({ id }) => id} />
          )}
          <Button variant="default" leftSection={<Plus />} onClick={() => setAdding(true)}>
            {t('services.add')}
          </Button>
        </Stack>
      </Section>
      {isAdding && <AddDialog onAdded={showAdded} onClose={() => setAdding(false)} />}
      {switching && <DisableDialog user={switching} onClose={endSwitching} />}
      {opened && (
        <Dialog
          title={t('services.tokensOf', { id: opened })}
          wide
          onClose={() => setOpened(undefined)}
        >
          <Tokens service={opened} />
        </Dialog>
      )}
    </Stack>
  );
}
