import type { BrowsePage, BrowseQuery } from '../../../../models/contracts/repositories/files.ts';
import { read } from '../../../api/queries.ts';
import { type Loaded, useCall } from '../../../api/use-call.ts';

const CACHED_MS = 10 * 60_000;

/** Reads a path whose link is pointed at, so that it shows at once if the link is followed. */
export async function prefetchPath(path: string): Promise<void> {
  const query = { path, showDeleted: false, large: false };
  await read('GET /browse', { query }, { staleTime: CACHED_MS, gcTime: CACHED_MS });
}

/**
 * What is at a path. Until the server has answered, a recent visit's page shows, or else the same
 * path's page with its previous options.
 */
export function useBrowse(query: BrowseQuery, revision: string | number): Loaded<BrowsePage> {
  const { path } = query;
  const loaded = useCall('GET /browse', { query }, revision, {
    gcTime: CACHED_MS,
    meta: { path },
    placeholderData: (reply, previous) => (previous?.meta?.path === path ? reply : undefined),
  });
  return { ...loaded, data: loaded.data?.page ?? null };
}
