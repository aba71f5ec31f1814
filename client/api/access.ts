import { queryClient, refetch } from './queries.ts';
import { defineStore } from './stores.ts';

/** The server reports a change once for each room, and one refetch serves them all. */
const BURST_MS = 100;

const access = defineStore(() => ({ isRefetchDue: false }));

/** Forgets what is not on screen. */
export function dropHiddenData(): void {
  queryClient().removeQueries({ type: 'inactive' });
}

/**
 * Call it whenever the viewer may have lost access to something. Cached data is dropped, and what
 * is on screen is read again. That stays until the server replaces or refuses it.
 */
export function noteAccessChange(): void {
  const state = access();
  dropHiddenData();
  if (state.isRefetchDue) return;
  state.isRefetchDue = true;
  setTimeout(() => {
    state.isRefetchDue = false;
    // Again, for a page that was left meanwhile.
    dropHiddenData();
    void refetch({ type: 'active' });
  }, BURST_MS);
}
