import { useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { isUnresolved, type Thread } from '../../../../models/rules/comments/threads.ts';

const PARAMETER = 'unresolved';

interface Filter {
  onlyUnresolved: boolean;
  setOnlyUnresolved(only: boolean): void;
  /** The threads that have been unresolved since the tab opened, or the filter changed. */
  seenOpen: ReadonlySet<number>;
}

export function useUnresolvedFilter(threads: readonly Thread[]): Filter {
  const navigate = useNavigate();
  const query = new URLSearchParams(useLocation().search);
  const onlyUnresolved = query.has(PARAMETER);

  const open = threads.filter(isUnresolved).map(({ root }) => root.id);
  const [seen, setSeen] = useState(() => ({ onlyUnresolved, ids: new Set(open) }));
  if (seen.onlyUnresolved !== onlyUnresolved) setSeen({ onlyUnresolved, ids: new Set(open) });
  else if (open.some((id) => !seen.ids.has(id)))
    setSeen({ onlyUnresolved, ids: new Set([...seen.ids, ...open]) });

  function setOnlyUnresolved(only: boolean): void {
    if (only) query.set(PARAMETER, '1');
    else query.delete(PARAMETER);
    void navigate({ search: `${query}`, hash: 'comments' }, { preventScrollReset: true });
  }
  return { onlyUnresolved, setOnlyUnresolved, seenOpen: seen.ids };
}
