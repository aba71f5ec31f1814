import { ActionIcon, Button, Menu, Switch } from '@mantine/core';
import { t } from 'i18next';
import { Ellipsis, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SiteView } from '../../../../models/contracts/people/site.ts';
import type { UserView } from '../../../../models/contracts/people/users.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { pageData } from '../../../api/stores.ts';
import { useCall } from '../../../api/use-call.ts';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { Page } from '../../../ui/Page.tsx';
import { Principal } from '../../../ui/people/Principal.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { Newcomers } from '../sign-on/Newcomers.tsx';
import { ServiceAccounts } from './ServiceAccounts.tsx';
import { UserDialog, type UserTask } from './UserDialogs.tsx';

function VisitorSwitch({ site }: { site: SiteView }): ReactNode {
  const [requireLogin, setRequireLogin] = useState(site.requireLogin);

  function change(wanted: boolean): void {
    setRequireLogin(wanted);
    call('PATCH /site', { body: { requireLogin: wanted } }).catch((error: unknown) => {
      setRequireLogin(!wanted);
      reportFailure(error);
    });
  }

  return (
    <Switch
      mt="lg"
      label={t('users.requireLogin')}
      description={t(
        site.requireLoginIsFixed ? 'users.requireLoginIsFixed' : 'users.aboutRequireLogin',
      )}
      checked={requireLogin}
      disabled={site.requireLoginIsFixed}
      onChange={(event) => change(event.currentTarget.checked)}
    />
  );
}

function UserActions({
  user,
  onPick,
}: {
  user: UserView;
  onPick(task: UserTask): void;
}): ReactNode {
  const me = useUser();
  if (user.role !== 'user' && user.id !== me?.id && !me?.isSuper) return null;
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon display="flex" aria-label={t('common.actionsFor', { name: user.id })}>
          <Ellipsis />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => onPick({ kind: 'edit', user })}>{t('common.edit')}</Menu.Item>
        <Menu.Item onClick={() => onPick({ kind: 'password', user })}>
          {t('account.changePassword')}
        </Menu.Item>
        <Menu.Item onClick={() => onPick({ kind: 'signOn', user })}>{t('signOn.menu')}</Menu.Item>
        <Menu.Item onClick={() => onPick({ kind: 'away', user })}>
          {t('profile.availability')}
        </Menu.Item>
        <Menu.Item onClick={() => onPick({ kind: 'handover', user })}>
          {t('handover.menu')}
        </Menu.Item>
        {user.id !== me?.id && (
          <Menu.Item onClick={() => onPick({ kind: 'disable', user })}>
            {t(user.disabled ? 'disabling.enable' : 'disabling.disable')}
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

export function UsersPage(): ReactNode {
  const site = useCall('GET /site', {});
  const users = useCall('GET /users', { query: {} });
  const [task, setTask] = useState<UserTask | null>(null);
  if (!site.data) return <Unloaded of={site} />;
  if (!users.data) return <Unloaded of={users} />;

  const columns: Column<UserView>[] = [
    { title: t('fields.fullName'), cell: ({ id }) => <Principal id={id} linked /> },
    { title: t('fields.userName'), from: 'medium', cell: ({ id }) => id },
    { title: t('fields.email'), from: 'wide', cell: ({ email }) => email },
    {
      title: t('fields.role'),
      width: 120,
      cell: ({ role, disabled }) => t(disabled ? 'disabling.mark' : `roles.${role}`),
    },
    {
      title: t('common.created'),
      width: 'time',
      from: 'medium',
      cell: ({ created }) => <Time at={created} />,
    },
    {
      title: t('common.actions'),
      width: 44,
      untitled: true,
      cell: (user) => <UserActions user={user} onPick={setTask} />,
    },
  ];

  function close(): void {
    setTask(null);
    users.reload();
  }

  return (
    <Page
      title={t('users.title')}
      actions={
        <>
          <Button variant="default" onClick={() => setTask({ kind: 'invite' })}>
            {t('invitations.invite')}
          </Button>
          <Button leftSection={<Plus />} onClick={() => setTask({ kind: 'add' })}>
            {t('users.add')}
          </Button>
        </>
      }
    >
      {pageData().config.providers.oidc && <Newcomers onAdmitted={users.reload} />}
      <DataTable
        columns={columns}
        rows={users.data.users.filter(({ type }) => type === 'standard')}
        keyOf={({ id }) => id}
      />
      <VisitorSwitch site={site.data.site} />
      <ServiceAccounts users={users.data.users} onChanged={users.reload} />
      {task && <UserDialog task={task} onClose={close} />}
    </Page>
  );
}
