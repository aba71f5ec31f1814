import { ActionIcon, Badge, Button, Menu } from '@mantine/core';
import { t } from 'i18next';
import { Database, Ellipsis, GitBranch, Lock, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DepotView } from '../../../models/contracts/depots.ts';
import { call } from '../../api/call.ts';
import { reportFailure } from '../../api/notices.ts';
import { useUser } from '../../api/session.ts';
import { useRoom } from '../../sync/rooms.ts';
import { Copyable } from '../../ui/Copyable.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState, Unloaded } from '../../ui/States.tsx';
import { LocksDialog } from '../locks/LocksDialog.tsx';
import { AccessDialog } from './AccessDialog.tsx';
import { BranchesDialog } from './BranchesDialog.tsx';
import classes from './depots.module.css';
import { ImportStatus } from './ImportStatus.tsx';
import { NewDepotForm } from './NewDepotForm.tsx';

function DepotActions({ depot }: { depot: DepotView }): ReactNode {
  const [editing, setEditing] = useState<'locks' | 'branches' | 'access' | null>(null);
  const isAdmin = useUser()?.isAdmin;
  const close = (): void => setEditing(null);
  const { name, archived } = depot;
  const toggleArchived = (): Promise<unknown> =>
    call('PATCH /depots/:name', { params: { name }, body: { archived: !archived } }).catch(
      reportFailure,
    );

  return (
    <>
      <Menu>
        <Menu.Target>
          <ActionIcon className={classes.actions} aria-label={t('common.actionsFor', { name })}>
            <Ellipsis />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setEditing('locks')}>{t('locks.menu')}</Menu.Item>
          {isAdmin && (
            <>
              <Menu.Item onClick={() => setEditing('branches')}>{t('depots.editBranches')}</Menu.Item>
              <Menu.Item onClick={() => setEditing('access')}>{t('access.menu')}</Menu.Item>
              <Menu.Item onClick={toggleArchived}>
                {t(archived ? 'depots.restore' : 'depots.archive')}
              </Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {editing === 'locks' && <LocksDialog depot={depot} onClose={close} />}
      {editing === 'branches' && <BranchesDialog depot={depot} onClose={close} />}
      {editing === 'access' && <AccessDialog depot={depot} onClose={close} />}
    </>
  );
}

function DepotRow({ depot }: { depot: DepotView }): ReactNode {
  const isReady = depot.status === 'ready';
  return (
    <li className={classes.depot}>
      <div className={classes.about}>
        <h2>
          {depot.name}
          {depot.archived && <Badge>{t('depots.archived')}</Badge>}
          {depot.readers && <Badge>{t('access.restricted')}</Badge>}
        </h2>
        {isReady && (
          <p>
            <span title={t('depots.defaultBranch')}>
              <GitBranch aria-label={t('depots.defaultBranch')} /> {depot.defaultBranch}
            </span>
            {depot.protectedBranches.length > 0 && (
              <span title={t('depots.protectedBranches')}>
                <Lock aria-label={t('depots.protectedBranches')} />{' '}
                {depot.protectedBranches.join(', ')}
              </span>
            )}
          </p>
        )}
      </div>
      <div className={classes.address}>
        {isReady ? (
          <Copyable text={`git clone ${depot.cloneUrl}`} />
        ) : (
          <ImportStatus depot={depot} />
        )}
      </div>
      {isReady && <DepotActions depot={depot} />}
    </li>
  );
}

export function DepotsPage(): ReactNode {
  const room = useRoom('depots');
  const isAdmin = useUser()?.isAdmin;
  const [adding, setAdding] = useState(false);
  const close = (): void => setAdding(false);
  const depots = room.data?.depots.toSorted((a, b) => Number(a.archived) - Number(b.archived));

  return (
    <Page
      title={t('depots.title')}
      actions={
        isAdmin && (
          <Button leftSection={<Plus />} onClick={() => setAdding(true)}>
            {t('depots.add')}
          </Button>
        )
      }
    >
      {!depots && <Unloaded of={room} />}
      {depots?.length === 0 && (
        <EmptyState icon={Database} title={t('depots.empty')}>
          <p>{t(isAdmin ? 'depots.emptyForAdmin' : 'depots.emptyForOthers')}</p>
        </EmptyState>
      )}
      <ul className={classes.list}>
        {depots?.map((depot) => (
          <DepotRow key={depot.name} depot={depot} />
        ))}
      </ul>
      {adding && (
        <Dialog title={t('depots.add')} onClose={close}>
          <NewDepotForm onClose={close} />
        </Dialog>
      )}
    </Page>
  );
}
