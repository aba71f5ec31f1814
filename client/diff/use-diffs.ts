import { t } from 'i18next';
import { useLayoutEffect, useMemo } from 'react';
import type { FileList, FileView } from '../../models/contracts/repositories/diffs.ts';
import type { MessageFile } from '../../models/contracts/reviews/commits.ts';
import { inFolderOrder } from '../../models/rules/reviews/review-page.ts';
import { usePreferences } from '../api/preferences.ts';
import { useChosenEncoding } from './state/chosen-encoding.ts';
import { DiffStore } from './state/diff-store.ts';

interface Source {
  depot: string;
  /** Open files are remembered under it. */
  topic: string;
  /** A commit message to list first. */
  message?: MessageFile;
  /** Whether the message starts open. */
  opensMessage?: boolean;
}

/** What a `DiffView` needs to show a list of files. */
export function useDiffs(
  listing: FileList | null,
  { depot, topic, message, opensMessage }: Source,
): { files: FileView[]; store: DiffStore } | null {
  const {
    ignore_whitespace: ignoreWs,
    hide_formatting: hidesFormatting,
    show_rich_diffs: startsRich,
  } = usePreferences();
  const encoding = useChosenEncoding(depot);
  // biome-ignore lint/correctness/useExhaustiveDependencies: an edited message must not reload the other files
  const diffs = useMemo(() => {
    if (!listing) return null;
    // The slash keeps its rows apart from those of a file with the same name.
    const first = message && { ...message.file, path: `/${t('comments.message')}` };
    const files = [...(first ? [first] : []), ...inFolderOrder(listing.files)];
    const store = new DiffStore({
      depot,
      topic,
      files,
      ignoreWs,
      hidesFormatting,
      startsRich,
      encoding,
      loadRichView: async (file, loaded) =>
        (await import('./rich/rich-view.tsx')).richViewOf(file, loaded),
    });
    if (first) store.provide(first, message.diff, { whole: true, startsCollapsed: !opensMessage });
    return { files, store };
  }, [
    listing,
    depot,
    topic,
    ignoreWs,
    hidesFormatting,
    startsRich,
    encoding,
    message !== undefined,
  ]);

  useLayoutEffect(() => {
    const [first] = diffs?.files ?? [];
    if (first && message) diffs?.store.provide(first, message.diff);
  }, [diffs, message]);
  return diffs;
}
