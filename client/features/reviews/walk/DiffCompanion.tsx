import { type ReactNode, useEffect, useMemo } from 'react';
import { ref, useSnapshot } from 'valtio';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type { LineSelection } from '../../../../models/contracts/reviews/presence.ts';
import { nameOf, useNamesOf } from '../../../api/people.ts';
import type { Viewer } from '../../../diff/state/actions.ts';
import { filesByPath } from '../../../diff/state/annotations.ts';
import type { Highlight } from '../../../diff/state/highlights.ts';
import { useOthers, useReported } from '../../../sync/presence.ts';
import { hueOf } from '../../../ui/people/Person.tsx';
import type { Comparison } from '../../comments/in-diff/placement.ts';
import { TopicNavigation } from '../outline/TopicNavigation.tsx';
import { useLedDiff } from '../presence/in-diff/use-led-diff.ts';
import { useOwnSelection } from '../presence/in-diff/use-own-selection.ts';
import { useSightReader } from '../presence/in-diff/use-sight-reader.ts';
import { led, useCompared } from '../presence/sight.ts';
import { useIsLeading } from '../presence/use-leading.ts';
import { useTourInDiff } from '../tour/use-tour-in-diff.ts';

type Owned = LineSelection & Pick<Highlight, 'owner'>;

/** The number of a line on the right side holds in any comparison that ends at the same version. */
function fits({ side, compared }: LineSelection & { compared: string }, shown: string): boolean {
  const end = (text: string): string => text.replace(/^v(\d+,)?/, '');
  return side === 'right' ? end(compared) === end(shown) : compared === shown;
}

function useHighlights(
  { store, files }: Viewer,
  compared: string,
  stop: LineSelection | null,
): void {
  const selecting = useOthers().flatMap(({ user, selection }) =>
    selection && fits(selection, compared) ? { user, selection } : [],
  );
  useNamesOf(selecting.map(({ user }) => user));
  const theirs = selecting.map(({ user, selection }) => ({
    ...selection,
    owner: { name: nameOf(user), hue: hueOf(user) },
  }));
  // As text, so that the lines render again only if a selection has changed.
  const all = JSON.stringify([...theirs, ...(stop ? [stop] : [])]);

  useEffect(() => {
    const selections: Owned[] = JSON.parse(all);
    if (selections.length + store.view.highlights.length === 0) return;
    const fileAt = filesByPath(files);
    store.view.highlights = ref(
      selections.flatMap((one) => {
        const file = fileAt.get(one.file);
        return file ? { ...one, file } : [];
      }),
    );
  }, [all, store, files]);
}

/** Ties the diff on screen to the people on the page, to the tour, and to the rest of the code. */
export function DiffCompanion({
  topic,
  viewer,
  comparison,
}: {
  topic: Topic;
  viewer: Viewer;
  comparison: Comparison;
}): ReactNode {
  const compared = useCompared(comparison);
  const own = useOwnSelection(viewer);
  const stop = useTourInDiff(viewer, comparison, own);

  // A leader also points with the keyboard's cursor, and with the stops of the tour.
  const isLeading = useIsLeading();
  const pointed = own.marked ?? (isLeading ? (stop ?? own.atCursor) : null);
  const selection = useMemo(
    () => (pointed ? { ...pointed, compared } : undefined),
    [pointed, compared],
  );
  useReported('selection', selection);
  useSightReader(viewer, own.marked ?? stop);

  const { view } = useSnapshot(led());
  useLedDiff(viewer, view?.tab === 'files' && view.compared === compared ? view : null);
  useHighlights(viewer, compared, stop);
  return <TopicNavigation topic={topic} viewer={viewer} comparison={comparison} />;
}
