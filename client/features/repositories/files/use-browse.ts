import { useEffect, useState } from 'react';
import type { BrowsePage, BrowseQuery } from '../../../../models/contracts/repositories/files.ts';
import { access, onAccessChange } from '../../../api/access.ts';
import { call } from '../../../api/call.ts';
import { session, useUser } from '../../../api/session.ts';
import { type Loaded, useCall } from '../../../api/use-call.ts';

const KEPT_MS = 10 * 60 * 1000;
const MAX_KEPT = 30;

const visited = new Map<string, { page: BrowsePage; until: number }>();

onAccessChange(() => visited.clear());

function keep(key: string, page: BrowsePage): void {
  visited.delete(key);
  visited.set(key, { page, until: Date.now() + KEPT_MS });
  for (const old of [...visited.keys()].slice(0, -MAX_KEPT)) visited.delete(old);
}

function keyOf(user: string | undefined, query: BrowseQuery): string {
  return `${user} ${JSON.stringify(query)}`;
}

/** Reads a path whose link is pointed at, so that it shows at once if the link is followed. */
export async function browseAhead(path: string): Promise<void> {
  const query = { path, showDeleted: false, large: false };
  const key = keyOf(session.user?.id, query);
  if (visited.has(key)) return;
  const { changes } = access;
  const { page } = await call('GET /browse', { query });
  if (changes === access.changes) keep(key, page);
}

/**
 * What is at a path. One that was visited lately shows at once, and so does the same path's page
 * with other options, until the server has answered.
 */
export function useBrowse(query: BrowseQuery, freshness: string | number): Loaded<BrowsePage> {
  const { data, failure, reload } = useCall('GET /browse', { query }, freshness);
  const user = useUser()?.id;
  const subject = `${user} ${query.path}`;
  const key = keyOf(user, query);
  const [last, setLast] = useState<{ subject: string; page: BrowsePage } | null>(null);

  useEffect(() => {
    if (failure) visited.delete(key);
    if (!data) return;
    keep(key, data.page);
    setLast({ subject, page: data.page });
  }, [data, failure, key, subject]);

  const kept = visited.get(key);
  const recent = kept && kept.until > Date.now() ? kept.page : null;
  const standIn = recent ?? (last?.subject === subject ? last.page : null);
  return { data: failure ? null : (data?.page ?? standIn), failure, reload };
}
