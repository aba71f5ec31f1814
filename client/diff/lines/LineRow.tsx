import type { ReactNode } from 'react';
import { AnnotationSlot } from '../common/AnnotationSlot.tsx';
import type { DiffActions } from '../state/actions.ts';
import type { RowOf } from '../state/rows.ts';
import { Line } from './Line.tsx';
import classes from './lines.module.css';

interface Props<Shown> {
  row: Shown;
  actions: DiffActions;
}

/** A line across the whole width, and its threads. */
export function LineRow({ row, actions }: Props<RowOf<'line'>>): ReactNode {
  const { file, loaded, index, byLine } = row;
  const items = byLine.get(index);
  return (
    <>
      <Line file={file} loaded={loaded} index={index} actions={actions} />
      <AnnotationSlot items={items} onLine actions={actions} />
    </>
  );
}

/** Two lines side by side, each above its threads. */
export function PairRow({ row, actions }: Props<RowOf<'pair'>>): ReactNode {
  const { file, loaded, pair, byLine } = row;
  // An unchanged line is in both columns, and its threads are on the right.
  const onLeft = pair.left === null || pair.left === pair.right ? undefined : byLine.get(pair.left);
  const onRight = pair.right === null ? undefined : byLine.get(pair.right);

  function column(side: 'left' | 'right'): ReactNode {
    const index = pair[side];
    if (index === null) return <div className={classes.blank} />;
    return <Line file={file} loaded={loaded} index={index} column={side} actions={actions} />;
  }

  return (
    <>
      <div className={classes.pair}>
        {column('left')}
        {column('right')}
      </div>
      <div className={classes.pair}>
        <AnnotationSlot items={onLeft} onLine actions={actions} />
        <AnnotationSlot items={onRight} onLine actions={actions} />
      </div>
    </>
  );
}
