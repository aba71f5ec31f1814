import { useEffect, useState } from 'react';
import { isResolved, type Thread } from '../../../../models/rules/comments/threads.ts';
import { defineStore } from '../../../api/stores.ts';
import { resolvedHere } from '../common/actions.ts';

/** The resolved threads that the reader has opened. They are kept here, since virtual rows unmount. */
const unfolded = defineStore(() => new Set<number>());

/**
 * Whether a thread is one line. While it is drawn, only its reader changes that, so nothing moves
 * when someone else resolves or reopens it. It opens whenever it becomes `needed`.
 */
export function useThreadFold(
  thread: Thread,
  needed: boolean,
): [isFolded: boolean, setFolded: (folded: boolean) => void] {
  const { id } = thread.root;
  const resolved = isResolved(thread);
  const [isFolded, setState] = useState(resolved && !needed && !unfolded().has(id));
  const [last, setLast] = useState({ resolved, needed });
  if (last.resolved !== resolved || last.needed !== needed) {
    setLast({ resolved, needed });
    if (needed && !last.needed) setState(false);
    else if (resolved && !last.resolved && resolvedHere().has(id)) setState(true);
  }

  useEffect(() => {
    if (resolved) resolvedHere().delete(id);
    else unfolded().delete(id);
  }, [id, resolved]);

  function setFolded(folded: boolean): void {
    if (folded) unfolded().delete(id);
    else if (resolved) unfolded().add(id);
    setState(folded);
  }
  return [isFolded, setFolded];
}
