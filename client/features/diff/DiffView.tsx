import { useMediaQuery } from '@mantine/hooks';
import { type ReactNode, useCallback, useEffect, useMemo, useRef } from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import { useSnapshot } from 'valtio';
import type { Topic } from '../../../models/contracts/comments.ts';
import type { FileView } from '../../../models/contracts/diffs.ts';
import type { DiffLine } from '../../../models/rules/diff-lines.ts';
import { askToLogIn, session } from '../../api/session.ts';
import { openDraft } from '../../sync/drafts.ts';
import type { DiffActions } from './actions.ts';
import classes from './diff.module.css';
import type { DiffStore } from './diff-store.ts';
import { FileHeader } from './FileHeader.tsx';
import { FileList } from './FileList.tsx';
import { annotate, type Comparison, type Conversation, contextAt } from './placement.ts';
import { RowView } from './RowView.tsx';
import { isCollapsed, type Row, rowsOf } from './rows.ts';
import { BAR_PX, useCurrentFile, useSteadyRows } from './use-reading-position.ts';

/** Most reviews have no more files than this, and then nothing loads while scrolling. */
const PRELOADED_FILES = 10;
const OVERSCAN = { top: 600, bottom: 1000 };

interface Props {
  topic: Topic;
  files: readonly FileView[];
  store: DiffStore;
  comparison: Comparison;
  conversation: Conversation;
}

function renderRow(_index: number, row: Row, actions: DiffActions): ReactNode {
  return (
    <div data-row={row.key} data-kind={row.kind} data-file={row.file.path}>
      <RowView row={row} actions={actions} />
    </div>
  );
}

/** All files' diffs and their threads, as one virtual list. */
export function DiffView({ topic, files, store, comparison, conversation }: Props): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const virtuoso = useRef<VirtuosoHandle>(null);
  const hasRoomForList = useMediaQuery('(width >= 1000px)', false, {
    getInitialValueInEffect: false,
  });

  const { states } = useSnapshot(store.view);
  const annotations = useMemo(
    () => annotate(files, comparison, conversation),
    [files, comparison, conversation],
  );
  const rows = useMemo(
    () => files.flatMap((file) => rowsOf(file, states.get(file), annotations.get(file))),
    [files, states, annotations],
  );
  useSteadyRows(rows, list, virtuoso);
  const { current, measure } = useCurrentFile(files, list);

  useEffect(() => {
    for (const file of files.slice(0, PRELOADED_FILES)) {
      if (!isCollapsed(file, undefined)) void store.load(file);
    }
  }, [files, store]);

  const actions = useMemo<DiffActions>(() => {
    function startComment(file: FileView, line?: DiffLine): void {
      if (!session.user) {
        askToLogIn();
        return;
      }
      store.setCollapsed(file, false);
      openDraft({ user: session.user.id, topic, context: contextAt(comparison, file, line) });
    }
    return { store, startComment };
  }, [store, topic, comparison]);

  const goTo = useCallback(
    (file: FileView) => {
      const index = rows.findIndex((row) => row.file === file);
      virtuoso.current?.scrollToIndex({ index, offset: -BAR_PX });
    },
    [rows],
  );

  return (
    <div className={classes.view}>
      {hasRoomForList && (
        <FileList
          files={files}
          current={current ?? files[0]}
          annotations={annotations}
          onPick={goTo}
        />
      )}
      <div ref={list} className={classes.rows}>
        <div className={classes.stuck}>
          {current && <FileHeader file={current} actions={actions} />}
        </div>
        <Virtuoso
          ref={virtuoso}
          useWindowScroll
          data={rows}
          context={actions}
          computeItemKey={(_index, row) => row.key}
          itemContent={renderRow}
          itemsRendered={measure}
          defaultItemHeight={20}
          increaseViewportBy={OVERSCAN}
          skipAnimationFrameInResizeObserver
        />
      </div>
    </div>
  );
}
