import { Button } from '@mantine/core';
import { t } from 'i18next';
import { LockOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import type { Lock } from '../../../../models/contracts/repositories/locks.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Person } from '../../../ui/people/Person.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import classes from './locks.module.css';

function release({ depot, id }: Lock, force: boolean): Promise<unknown> {
  return call('DELETE /depots/:name/locks/:id', { params: { name: depot, id }, query: { force } });
}

export function LocksDialog({ depot, onClose }: { depot: DepotView; onClose(): void }): ReactNode {
  const room = useRoom('locks', depot.name);
  const me = useUser()?.id;
  const [breaking, setBreaking] = useState<Lock | null>(null);
  const locks = room.data?.locks;

  if (breaking) {
    return (
      <Confirm
        title={t('locks.breakTitle')}
        action={t('locks.break')}
        destroys
        onConfirm={() => release(breaking, true)}
        onClose={() => setBreaking(null)}
      >
        {t('locks.aboutBreaking', { path: breaking.path, user: breaking.user })}
      </Confirm>
    );
  }
  const unlock = (lock: Lock): unknown =>
    lock.user === me ? release(lock, false).catch(reportFailure) : setBreaking(lock);

  return (
    <Dialog title={t('locks.title', { name: depot.name })} wide onClose={onClose}>
      {!locks && <Unloaded of={room} />}
      {locks?.length === 0 && (
        <EmptyState icon={LockOpen} title={t('locks.empty')}>
          <p>{t('locks.aboutLocking')}</p>
          <Copyable text="git lfs lock <path>" />
        </EmptyState>
      )}
      <ul className={classes.list}>
        {locks?.map((lock) => (
          <li key={lock.id}>
            <div>
              <strong>{lock.path}</strong>
              <p>
                <Person id={lock.user} /> <Time at={lock.time} />
              </p>
            </div>
            {depot.canWrite && (
              <Button variant="default" onClick={() => unlock(lock)}>
                {t(lock.user === me ? 'locks.unlock' : 'locks.break')}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
