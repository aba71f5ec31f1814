import { useCallback, useEffect, useMemo, useState } from 'react';
import { PAGE_SIZE } from '../../models/rules/rooms.ts';
import { asFailure, type Failure } from '../api/failure.ts';

/** The most that the server gives at once. */
const MAX_PAGE = 1000;

interface Row {
  id: number;
}

export interface EndlessList<Item> {
  /** Newest first. */
  rows: Item[];
  hasMore: boolean;
  failure: Failure | null;
  loadMore(): void;
}

interface Older<Item> {
  /** The snapshot that these rows continue. */
  seed: readonly Item[] | null;
  rows: Item[];
  ended: boolean;
}

/**
 * A room's newest rows, continued by older pages over HTTP. `seed` is the room's snapshot and
 * `live` the same after events. A new snapshot may follow missed events, so pages are read again.
 */
export function useEndlessList<Item extends Row>(
  { live, seed }: { live: readonly Item[]; seed: readonly Item[] },
  fetchPage: (after: number, max: number) => Promise<Item[]>,
): EndlessList<Item> {
  const [older, setOlder] = useState<Older<Item>>({ seed: null, rows: [], ended: false });
  const [wanted, setWanted] = useState(0);
  const [failure, setFailure] = useState<Failure | null>(null);
  const ended = seed.length < PAGE_SIZE || older.ended;

  useEffect(() => {
    const isCurrent = older.seed === seed;
    const kept = isCurrent ? older.rows : [];
    const after = (kept.at(-1) ?? seed[PAGE_SIZE - 1])?.id;
    const max = Math.min(wanted - kept.length, MAX_PAGE);
    if (after === undefined || max <= 0 || failure || (isCurrent && older.ended)) return undefined;

    let stillWanted = true;
    fetchPage(after, max).then(
      (page) =>
        stillWanted && setOlder({ seed, rows: [...kept, ...page], ended: page.length < max }),
      (error: unknown) => stillWanted && setFailure(asFailure(error)),
    );
    return (): void => {
      stillWanted = false;
    };
  }, [seed, older, wanted, failure, fetchPage]);

  const rows = useMemo(() => {
    // An event can bring a row from far below what is loaded. It waits there for its page.
    const floor = ended ? 0 : ((older.rows.at(-1) ?? seed.at(-1))?.id ?? 0);
    const byId = new Map([...older.rows, ...live].map((row) => [row.id, row]));
    return [...byId.values()].filter(({ id }) => id >= floor).sort((a, b) => b.id - a.id);
  }, [live, seed, older, ended]);

  const loadMore = useCallback(() => {
    setFailure(null);
    setWanted(older.rows.length + PAGE_SIZE);
  }, [older]);

  return { rows, hasMore: !ended, failure, loadMore };
}
