import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { served } from '../../../api/base-path.ts';

/** In a cluster, an upgrade need not touch the process that holds the socket. */
const CHECK_MS = 5 * 60_000;

/** Null unless the server answers properly, since a browser's error page would never recover. */
async function fetchBuild(): Promise<string | null> {
  const response = await fetch(served('/wall'), { method: 'HEAD' });
  return response.ok ? response.headers.get('Waggle-Build') : null;
}

/** Reloads the page once the server has been upgraded. Nobody stands by a wall to do that. */
export function useReloadOnUpgrade(): void {
  const { data: build } = useQuery({
    queryKey: ['build'],
    queryFn: fetchBuild,
    refetchInterval: CHECK_MS,
    refetchIntervalInBackground: true,
  });
  useEffect(() => {
    if (build && build !== document.body.dataset.build) location.reload();
  }, [build]);
}
