// Whatever is kept for later, to be shown without asking the server, must go when access changes.
import { proxy, useSnapshot } from 'valtio';
import { subscribeKey } from 'valtio/utils';
import { session } from './session.ts';

/** Counts the changes, so that a reply which was on its way during one is not kept. */
export const access = proxy({ changes: 0 });

const caches: (() => void)[] = [];

/** Every cache of the server's answers registers here how it is emptied. */
export function onAccessChange(clear: () => void): void {
  caches.push(clear);
}

/** For whenever the viewer may have lost sight of something. */
export function noteAccessChange(): void {
  access.changes += 1;
  for (const clear of caches) clear();
}

export function useAccessChanges(): number {
  return useSnapshot(access).changes;
}

// What one person was shown is not for the next.
subscribeKey(session, 'csrf', noteAccessChange);
