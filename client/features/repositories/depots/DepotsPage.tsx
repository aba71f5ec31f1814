import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Database, GitBranch, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { useUser } from '../../../api/session.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Page } from '../../../ui/Page.tsx';
import { EmptyState, Problem, Unloaded } from '../../../ui/States.tsx';
import { depotPath } from '../frame/address.ts';
import { DepotBadges } from '../frame/Badges.tsx';
import { MirrorLine, MirrorReports } from '../mirrors/MirrorStatus.tsx';
import { Guards } from '../rules/Guards.tsx';
import { DepotActions } from './DepotActions.tsx';
import classes from './depots.module.css';
import { ImportStatus, PullsProgress } from './ImportStatus.tsx';
import { NewDepotForm } from './NewDepotForm.tsx';

function DepotRow({ depot }: { depot: DepotView }): ReactNode {
  const isReady = depot.status === 'ready';
  const mirror = useRoom('mirrors').data?.mirrors.find((one) => one.depot === depot.name);
  return (
    <li className={classes.depot}>
      <div className={classes.about}>
        <h2>
          <Link to={depotPath(depot.name)}>{depot.name}</Link>
          <DepotBadges depot={depot} />
        </h2>
        {isReady && (
          <p>
            <span title={t('depots.defaultBranch')}>
              <GitBranch aria-label={t('depots.defaultBranch')} /> {depot.defaultBranch}
            </span>
            <Guards depot={depot} />
          </p>
        )}
        {isReady && mirror && <MirrorLine mirror={mirror} />}
        {isReady && depot.pulls?.status === 'running' && (
          <p>
            <PullsProgress pulls={depot.pulls} />
          </p>
        )}
        {isReady && depot.pulls?.problem && (
          <Problem>{t('hostImports.stopped', { problem: depot.pulls.problem })}</Problem>
        )}
      </div>
      <div className={classes.address}>
        {isReady ? (
          <Copyable text={`git clone ${depot.cloneUrl}`} />
        ) : (
          <ImportStatus depot={depot} />
        )}
      </div>
      {isReady && <DepotActions depot={depot} mirror={mirror} />}
      {mirror && <MirrorReports mirror={mirror} />}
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
