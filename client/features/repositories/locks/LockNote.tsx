import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Trans } from 'react-i18next';
import type { Place } from '../../../../models/contracts/repositories/files.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Name } from '../../../ui/people/Person.tsx';
import classes from './locks.module.css';

/** Who has locked a file, if anyone has. */
export function LockNote({ place }: { place: Place }): ReactNode {
  const locks = useRoom('locks', place.depot).data?.locks;
  const lock = locks?.find(({ path }) => path === place.path.normalize('NFC'));
  if (!lock) return null;
  return (
    <span className={classes.note}>
      <Lock />
      <span>
        <Trans i18nKey="locks.heldBy" components={{ user: <Name id={lock.user} /> }} />
      </span>
    </span>
  );
}
