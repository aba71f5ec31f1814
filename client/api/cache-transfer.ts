// The server hands the data that it rendered from to the browser, which renders the same from it.
import type { QueryKey } from '@tanstack/react-query';
import { HISTORY_MS, PREFETCH_MS, putInCache, queryClient } from './queries.ts';

type Entry = [key: QueryKey, data: unknown, gcTime: number, freshMs: number];

export function exportCache(): string {
  const queries = queryClient().getQueryCache().findAll();
  const entries = queries
    .filter(({ state }) => state.data !== undefined)
    .map(({ queryKey, state, gcTime }): Entry => {
      const keptMs = Math.min(Math.max(gcTime, PREFETCH_MS), HISTORY_MS);
      return [queryKey, state.data, keptMs, Math.max(0, state.dataUpdatedAt - Date.now())];
    });
  return JSON.stringify(entries);
}

export function importCache(json: string): void {
  for (const [key, data, gcTime, freshMs] of JSON.parse(json) as Entry[]) {
    putInCache(key, data, { gcTime, freshMs });
  }
}
