import { t } from 'i18next';
import { WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { connection } from '../sync/socket.ts';
import classes from './shell.module.css';

export function ConnectionDot(): ReactNode {
  const { state } = useSnapshot(connection());
  const label = t(state === 'live' ? 'shell.live' : 'shell.notLive');
  return (
    <span className={classes.connection} data-state={state} title={label}>
      <span className={classes.wide}>{label}</span>
    </span>
  );
}

/** Floats, because the top bar scrolls away. The page under it stays readable. */
export function ConnectionBanner(): ReactNode {
  const { state } = useSnapshot(connection());
  return (
    <div role="status">
      {state === 'reconnecting' && (
        <div className={classes.reconnecting}>
          <WifiOff /> {t('shell.reconnecting')}
        </div>
      )}
    </div>
  );
}
