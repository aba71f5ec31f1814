import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import { useSnapshot } from 'valtio';
import type { FileView } from '../../models/contracts/repositories/diffs.ts';
import type { Thread } from '../../models/rules/comments/threads.ts';
import { isMessageFile } from '../../models/rules/repositories/diffs/message-file.ts';
import { useIsAsWideAs, useIsHydrated } from '../api/browser-facts.ts';
import { usePreferences } from '../api/preferences.ts';
import { useFilePresence } from '../sync/presence.ts';
import { useAfterPaint } from '../ui/hooks/use-after-paint.ts';
import { Marker } from './arrivals/Marker.tsx';
import { useHeldThreads, useMarkers } from './arrivals/use-held-threads.ts';
import classes from './common/diff.module.css';
import { COLUMNS_FROM_PX, TREE_FROM_PX } from './common/widths.ts';
import { FileHeader } from './FileHeader.tsx';
import type { LineLook } from './lines/LineRow.tsx';
import { useCodeSelection } from './lines/use-code-selection.ts';
import { useLineGutters } from './lines/use-line-gutters.ts';
import { ScrollAnchor } from './navigation/scroll-anchor.ts';
import { useCursor, useSameFile } from './navigation/use-cursor.ts';
import { useDiffKeys } from './navigation/use-diff-keys.ts';
import { useLinks } from './navigation/use-links.ts';
import { useCurrentFile, useRowAnchoring } from './navigation/use-reading-position.ts';
import { RowView } from './RowView.tsx';
import type { DiffActions, DiffSlots, ReadMarks } from './state/actions.ts';
import { type Annotation, groupByFile } from './state/annotations.ts';
import { type DiffStore, PRELOADED_FILES } from './state/diff-store.ts';
import { foldReason } from './state/folding.ts';
import { countOnFirstScreen, joined, type Row, rowsOf } from './state/rows.ts';
import { FileTree, FileTreeDrawer } from './tree/FileTree.tsx';
import { useMoves } from './use-moves.ts';

/**
 * With less overscan, rows above the viewport are measured too late to keep the scroll position.
 */
const OVERSCAN = { top: 400, bottom: 600 };

const NO_ANNOTATIONS: readonly Annotation[] = [];
const NO_THREADS: readonly Thread[] = [];

interface Props {
  files: readonly FileView[];
  store: DiffStore;
  slots?: DiffSlots;
  annotations?: readonly Annotation[];
  /** All of the page's threads, including those that have no annotation yet. */
  threads?: readonly Thread[];
  /** True while the positions of threads from other versions are loading. */
  isPlacing?: boolean;
  reading?: ReadMarks;
  /** The change on the right side. */
  change?: number;
  /** The files are in an order of their own, which folders would break up. */
  isOrdered?: boolean;
}

interface RowContext {
  actions: DiffActions;
  look: LineLook;
  markers: ReadonlyMap<string, Thread[]>;
  release(threads: readonly Thread[]): void;
}

function renderRow(_index: number, row: Row, context: RowContext): ReactNode {
  const { actions, look, markers, release } = context;
  const arrived = markers.get(row.key);
  return (
    <div data-row={row.key} data-kind={row.kind} data-file={row.file.path} tabIndex={-1}>
      {arrived && <Marker threads={arrived} onOpen={release} />}
      <RowView row={row} actions={actions} look={look} />
    </div>
  );
}

/** All files' diffs and their threads, as one virtual list. */
export function DiffView(props: Props): ReactNode {
  const { files, store, slots, reading, change, isPlacing, isOrdered } = props;
  const { annotations: ungrouped = NO_ANNOTATIONS, threads = NO_THREADS } = props;
  const list = useRef<HTMLDivElement>(null);
  const virtuoso = useRef<VirtuosoHandle>(null);
  const fitsTree = useIsAsWideAs(TREE_FROM_PX);
  const fitsColumns = useIsAsWideAs(COLUMNS_FROM_PX);
  const preferences = usePreferences();
  const { view_diffs_side_by_side, show_full_context: wholeFiles } = preferences;
  const showsWhitespace = preferences.show_space_and_new_line_characters;
  const sideways = view_diffs_side_by_side && fitsColumns;

  // What is out of sight waits until the first screen has been painted.
  const isSettled = useAfterPaint();

  const { states, cursor, moves, searchText, dragged, highlights, ledComment } = useSnapshot(
    store.view,
  );
  const look = useMemo(
    () => ({ cursor, moves, searchText, dragged, highlights, showsWhitespace }),
    [cursor, moves, searchText, dragged, highlights, showsWhitespace],
  );
  const annotations = useMemo(() => groupByFile(files, ungrouped), [files, ungrouped]);
  const { marked: linked, follow } = useLinks(files, store, annotations, !isPlacing);
  const marked = ledComment ?? linked;
  const holding = useHeldThreads(annotations, threads, marked);
  const { shown, release } = holding;
  const rows = useMemo(() => {
    const byFile = files.map((file) =>
      rowsOf(file, {
        state: states.get(file),
        annotations: shown.get(file),
        isRead: reading?.isRead(file) ?? false,
        sideways,
        wholeFiles,
        fileCount: files.length,
      }),
    );
    return joined(byFile);
  }, [files, states, shown, reading, sideways, wholeFiles]);

  useEffect(() => {
    if (!isSettled) return;
    for (const file of files.slice(0, PRELOADED_FILES)) {
      if (!foldReason(file, undefined)) void store.load(file);
    }
  }, [files, store, isSettled]);

  // The server cannot measure, so it renders the rows that a tall window would hold.
  const isHydrated = useIsHydrated();
  const [unmeasuredCount] = useState(() => (isHydrated ? 0 : countOnFirstScreen(rows)));

  const actions = useMemo<DiffActions>(
    () => ({ ...slots, store, reading, change, marked, follow }),
    [slots, store, reading, change, marked, follow],
  );
  const markers = useMarkers(holding, rows, list);

  const [scroll] = useState(() => new ScrollAnchor(list, virtuoso));
  useRowAnchoring(rows, threads, list, scroll);
  const { current, measure } = useCurrentFile(files, list);
  const currentPlace = useCursor(store, rows, list, scroll);
  useSameFile(store, current);
  useDiffKeys({ files, actions, sideways, wholeFiles, currentPlace });
  useCodeSelection(list);
  useLineGutters(list, files, actions);
  useMoves(files, store, isSettled);
  const inView = current ?? files.find((file) => !isMessageFile(file));
  useFilePresence(inView?.depotFile ?? null);

  const viewer = useMemo(() => ({ files, store, rows, list, virtuoso }), [files, store, rows]);
  const tree = { files, current: inView, annotations, actions, isOrdered };
  return (
    <div className={classes.view}>
      {fitsTree ? <FileTree {...tree} /> : <FileTreeDrawer {...tree} />}
      <div ref={list} className={classes.rows}>
        <div className={classes.stuck}>
          {current && <FileHeader file={current} actions={actions} />}
        </div>
        <Virtuoso
          ref={virtuoso}
          useWindowScroll
          data={rows}
          context={{ actions, look, markers, release }}
          initialItemCount={unmeasuredCount}
          computeItemKey={(_index, row) => row.key}
          itemContent={renderRow}
          itemSize={scroll.measure}
          itemsRendered={measure}
          defaultItemHeight={20}
          increaseViewportBy={isSettled ? OVERSCAN : 0}
          skipAnimationFrameInResizeObserver
        />
      </div>
      {isSettled && slots?.renderCompanion?.(viewer)}
    </div>
  );
}
