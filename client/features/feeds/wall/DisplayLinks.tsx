import { Button, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { DisplayLink } from '../../../../models/contracts/feeds/wall.ts';
import { type Rotation, scopeOfWall } from '../../../../models/rules/feeds/wall.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Person } from '../../../ui/people/Person.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';

function columnsFor(onRevoke: (link: DisplayLink) => void): Column<DisplayLink>[] {
  return [
    { title: t('wall.links.name'), cell: ({ name }) => name },
    { title: t('wall.links.maker'), from: 'medium', cell: ({ maker }) => <Person id={maker} /> },
    {
      title: t('wall.links.lastUsed'),
      width: 'time',
      cell: ({ lastUsed }) => (lastUsed ? <Time at={lastUsed} /> : t('wall.links.never')),
    },
    {
      title: t('common.actions'),
      width: 92,
      untitled: true,
      cell: (link) => (
        <Button variant="subtle" color="gray" c="var(--bad)" h={28} onClick={() => onRevoke(link)}>
          {t('wall.links.revoke')}
        </Button>
      ),
    },
  ];
}

export function DisplayLinks({
  rotation,
  onClose,
}: {
  rotation: Rotation;
  onClose(): void;
}): ReactNode {
  const { walls, seconds } = rotation;
  const [wall = 'global', ...also] = walls;
  const params = { wall };
  const isProject = (name: string): boolean => scopeOfWall(name).kind === 'project';
  const list = useCall('GET /walls/:wall/links', { params });
  const form = useForm({ initialValues: { name: '' } });
  const [fresh, setFresh] = useState<DisplayLink & { url: string }>();
  const [revoking, setRevoking] = useState<DisplayLink | null>(null);
  const links = list.data?.links ?? [];

  async function create({ name }: typeof form.values): Promise<void> {
    const body = { name, also, seconds };
    setFresh((await call('POST /walls/:wall/links', { params, body })).links[0]);
    form.reset();
    list.reload();
  }

  async function revoke({ id }: DisplayLink): Promise<void> {
    await call('DELETE /walls/:wall/links/:id', { params: { ...params, id } }).finally(list.reload);
  }

  if (revoking) {
    return (
      <Confirm
        title={t('wall.links.revokeNamed', { name: revoking.name })}
        action={t('wall.links.revoke')}
        destroys
        onConfirm={() => revoke(revoking)}
        onClose={() => setRevoking(null)}
      >
        {t('wall.links.aboutRevoke')}
      </Confirm>
    );
  }
  return (
    <Dialog title={t('wall.links.title')} onClose={onClose} wide>
      <Stack>
        <Text>
          {t(also.length > 0 ? 'wall.links.aboutRotation' : 'wall.links.about', {
            total: walls.length,
          })}
        </Text>
        <Text fw={500}>
          {t(walls.some(isProject) ? 'wall.links.showsPrivate' : 'wall.links.hidesPrivate')}
        </Text>
        <Form form={form} action={t('wall.links.create')} onSubmit={create}>
          <TextInput
            label={t('wall.links.name')}
            placeholder={t('wall.links.namePlaceholder')}
            required
            data-autofocus
            {...form.getInputProps('name')}
          />
        </Form>
        {fresh && links.some(({ id }) => id === fresh.id) && (
          <Stack gap={4} role="status">
            <Text size="sm">{t('wall.links.shownOnce')}</Text>
            <Copyable text={fresh.url} />
          </Stack>
        )}
        {!list.data && <Unloaded of={list} />}
        {links.length > 0 && (
          <DataTable columns={columnsFor(setRevoking)} rows={links} keyOf={({ id }) => id} />
        )}
      </Stack>
    </Dialog>
  );
}
