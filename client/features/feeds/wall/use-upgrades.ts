import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { served } from '../../../api/base-path.ts';

/** In a cluster, an upgrade need not touch the process that holds the socket. */
const CHECK_MS = 5 * 60_000;

/** Only a proper reply counts, since reloading into a browser's error page would never recover. */
async function checkForUpgrade(): Promise<boolean> {
  const response = await fetch(served('/wall'), { method: 'HEAD' });
  const build = response.ok ? response.headers.get('Waggle-Build') : null;
  return build !== null && build !== document.body.dataset.build;
}

/** Reloads the page once the server has been upgraded. Nobody stands by a wall to do that. */
export function useReloadOnUpgrade(): void {
  const { data: isUpgraded } = useQuery({
    queryKey: ['upgrade'],
    queryFn: checkForUpgrade,
    refetchInterval: CHECK_MS,
    refetchIntervalInBackground: true,
  });
  useEffect(() => {
    if (isUpgraded) location.reload();
  }, [isUpgraded]);
}
