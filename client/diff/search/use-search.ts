import { useEffect, useState } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { reportFailure } from '../../api/notices.ts';
import type { DiffStore, Place } from '../state/diff-store.ts';
import { findInDiff } from './find.ts';

/** Past this, a longer text serves better than more hits. */
const ENOUGH_HITS = 1000;

export interface Search {
  hits: readonly Place[];
  /** `cut` if it ended before the last file. */
  status: 'running' | 'done' | 'cut';
}

const STARTED: Search = { hits: [], status: 'running' };

/** Searches the whole diff, marks what it finds, and goes to the first hit. */
export function useSearch(store: DiffStore, files: readonly FileView[], text: string): Search {
  const [search, setSearch] = useState(STARTED);

  useEffect(() => {
    let wanted = true;
    let hits: Place[] = [];

    async function run(): Promise<Search['status']> {
      for await (const found of findInDiff(store, files, text)) {
        if (!wanted || hits.length >= ENOUGH_HITS) return 'cut';
        if (hits.length === 0 && found[0]) store.goTo(found[0], false);
        hits = hits.concat(found);
        setSearch({ hits, status: 'running' });
      }
      return 'done';
    }

    function fail(error: unknown): Search['status'] {
      reportFailure(error);
      return 'cut';
    }

    setSearch(STARTED);
    store.view.sought = text;
    if (text !== '') {
      void run()
        .catch(fail)
        .then((status) => wanted && setSearch({ hits, status }));
    }
    return (): void => {
      wanted = false;
      store.view.sought = '';
    };
  }, [store, files, text]);

  return search;
}
