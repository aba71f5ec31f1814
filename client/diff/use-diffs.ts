import { useMemo } from 'react';
import type { FileList, FileView } from '../../models/contracts/repositories/diffs.ts';
import { inFolderOrder } from '../../models/rules/reviews/review-page.ts';
import { usePreferences } from '../api/preferences.ts';
import { DiffStore } from './state/diff-store.ts';

/** What a `DiffView` needs to show a list of files. Open files are remembered under `topic`. */
export function useDiffs(
  listing: FileList | null,
  { depot, topic }: { depot: string; topic: string },
): { files: FileView[]; store: DiffStore } | null {
  const { ignore_whitespace: ignoreWs } = usePreferences();
  return useMemo(() => {
    if (!listing) return null;
    const files = inFolderOrder(listing.files);
    return { files, store: new DiffStore({ depot, topic, files, ignoreWs }) };
  }, [listing, depot, topic, ignoreWs]);
}
