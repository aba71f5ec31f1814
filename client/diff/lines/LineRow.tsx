import { createContext, type ReactNode, use, useEffect } from 'react';
import { useSnapshot } from 'valtio';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { Side } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { AnnotationSlot } from '../common/AnnotationSlot.tsx';
import type { DiffActions } from '../state/actions.ts';
import type { Cursor, DraggedLines } from '../state/diff-store.ts';
import type { Moves } from '../state/find-moves.ts';
import { covers, type Highlight } from '../state/highlights.ts';
import type { RowOf } from '../state/rows.ts';
import { Line, shownSide } from './Line.tsx';
import classes from './lines.module.css';

/** What all lines depend on. The list reads it once, so that a line subscribes to nothing. */
export interface LineLook {
  cursor: Cursor | null;
  dragged: DraggedLines | null;
  highlights: readonly Highlight[];
  moves: Moves<FileView>;
  searchText: string;
  showsWhitespace: boolean;
}

/** Gives the mark for a line of the right side. It takes no room, and is the same element each time. */
export type MarkOf = (file: FileView, line: number) => ReactNode;

/** How a page draws in the gutter. */
export const GutterMarks = createContext<MarkOf | null>(null);

interface Props<Shown> {
  row: Shown;
  actions: DiffActions;
  look: LineLook;
}

/** Gives a function that renders one of a row's lines. */
function useLines({
  row: { file, loaded },
  actions,
  look,
}: Props<RowOf<'line' | 'pair'>>): (index: number, column?: Side) => ReactNode {
  const { cursor, dragged, highlights, moves, searchText, showsWhitespace } = look;
  const colours = useSnapshot(loaded.colours);
  const markOf = use(GutterMarks);
  const shownSides = new Set<Side>();
  useEffect(() => {
    for (const side of shownSides) void loaded.colour(side);
  });

  return (index, column) => {
    const line = loaded.lines[index];
    if (!line) return null;
    const side = shownSide(line, column);
    shownSides.add(side);
    const isDragged = dragged?.file === file && dragged.first <= index && index <= dragged.last;
    return (
      <Line
        file={file}
        loaded={loaded}
        index={index}
        column={column}
        tokens={colours[side][(line[side] ?? 0) - 1]}
        move={moves.get(file)?.get(index)}
        hasCursor={cursor?.file === file && cursor.index === index}
        isDragged={isDragged && line.right !== null && column !== 'left'}
        highlight={highlights.find((one) => one.file === file && covers(one, line, column))}
        mark={line.right && column !== 'left' ? markOf?.(file, line.right) : null}
        takesComments={actions.startComment !== undefined}
        searchText={searchText}
        showsWhitespace={showsWhitespace}
      />
    );
  };
}

/** A line across the whole width, and its threads. */
export function LineRow(props: Props<RowOf<'line'>>): ReactNode {
  const { index, byLine } = props.row;
  const line = useLines(props);
  return (
    <>
      {line(index)}
      <AnnotationSlot items={byLine.get(index)} onLine actions={props.actions} />
    </>
  );
}

/** Two lines side by side, each above its threads. */
export function PairRow(props: Props<RowOf<'pair'>>): ReactNode {
  const { row, actions } = props;
  const { left, right } = row.pair;
  const line = useLines(props);
  // An unchanged line is in both columns, and its threads are on the right.
  const onLeft = left === null || left === right ? undefined : row.byLine.get(left);
  const onRight = right === null ? undefined : row.byLine.get(right);
  const blank = <div className={classes.blank} />;
  return (
    <div className={classes.pair}>
      {left === null ? blank : line(left, 'left')}
      {right === null ? blank : line(right, 'right')}
      <AnnotationSlot items={onLeft} onLine column={1} actions={actions} />
      <AnnotationSlot items={onRight} onLine column={2} actions={actions} />
    </div>
  );
}
