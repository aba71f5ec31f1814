import { useEffect } from 'react';
import { served } from '../../../api/base-path.ts';
import { socket } from '../../../sync/socket.ts';

/** In a cluster, an upgrade need not touch the process that holds the socket. */
const CHECK_MS = 5 * 60_000;

/** Only a server that answers is trusted: a browser's error page would never come back. */
async function reloadIfUpgraded(): Promise<void> {
  const response = await fetch(served('/wall'), { method: 'HEAD' }).catch(() => null);
  const build = response?.ok && response.headers.get('Waggle-Build');
  if (build && build !== document.body.dataset.build) location.reload();
}

/** Nobody stands by a wall to reload it. */
export function useUpgrades(): void {
  useEffect(() => {
    socket.on('connect', reloadIfUpgraded);
    const timer = setInterval(reloadIfUpgraded, CHECK_MS);
    return (): void => {
      socket.off('connect', reloadIfUpgraded);
      clearInterval(timer);
    };
  }, []);
}
