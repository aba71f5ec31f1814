import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { MessageSquare, UnfoldVertical } from 'lucide-react';
import { type CSSProperties, type ReactNode, useMemo } from 'react';
import { useSnapshot } from 'valtio';
import type { FileView, Range } from '../../../models/contracts/repositories/diffs.ts';
import type { DiffLine } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { AnnotationSlot } from '../common/AnnotationSlot.tsx';
import diffClasses from '../common/diff.module.css';
import lineClasses from '../lines/lines.module.css';
import { linkToLine } from '../navigation/links.ts';
import type { DiffActions } from '../state/actions.ts';
import { covers } from '../state/highlights.ts';
import type { RichInputs } from '../state/rich.ts';
import type { Layout, Section } from './common/layout.ts';
import classes from './common/rich.module.css';
import { type PlacedPiece, stopOf } from './place-pieces.ts';

interface Props {
  file: FileView;
  actions: DiffActions;
}

interface PieceProps extends Props {
  placed: PlacedPiece;
  lines: readonly DiffLine[];
  inputs: RichInputs;
  drawLine(index: number): ReactNode;
}

/** A block, a table's row or a part of a cell, with the threads of all its source lines. */
export function PieceRow(props: PieceProps): ReactNode {
  const { file, actions, placed, lines, inputs, drawLine } = props;
  const { store, startComment, follow, change } = actions;
  const { piece, owned, first, last } = placed;
  const { byLine, sideways } = inputs;
  const { cursor, highlights, searchText } = useSnapshot(store.view);
  const threads = useMemo(() => owned.flatMap((index) => byLine.get(index) ?? []), [owned, byLine]);
  const drawn = useMemo(
    () => piece.draw({ file, change, sideways, searchText }),
    [piece, file, change, sideways, searchText],
  );

  const at = cursor?.file === file && owned.includes(cursor.index) ? cursor.index : undefined;
  // A search or a link names one line, which the rendering may not show.
  const showsLine =
    at !== undefined && (searchText !== '' || ![first, stopOf(placed)].includes(at));
  const highlight = highlights.find(
    (one) => one.file === file && owned.some((index) => covers(one, lines[index] as DiffLine)),
  );
  const side = piece.right ? 'right' : 'left';
  const { first: number = 0, last: lastNumber = 0 } = piece[side] ?? {};
  const kind = lines[last]?.kind ?? 'context';

  function comment(): void {
    // Where several pieces share a line, the box opens below another one.
    if (!owned.includes(last)) store.goTo({ file, index: last }, false);
    startComment?.(file, lines[last], lines[first]);
  }

  return (
    <>
      <div
        className={classes.piece}
        data-cursor={(at !== undefined && !showsLine) || undefined}
        data-highlight={highlight && (highlight.owner ? 'theirs' : 'own')}
        style={highlight?.owner && ({ '--hue': highlight.owner.hue } as CSSProperties)}
      >
        <div className={classes.gutter}>
          <span aria-hidden onClick={() => follow(linkToLine(file, side, number))}>
            {number}
          </span>
          {startComment && (
            <button
              type="button"
              // Shortcuts reach each piece, as they do each line.
              tabIndex={-1}
              aria-label={
                number === lastNumber
                  ? t(`diff.commentOn.${kind}`, { number })
                  : t(`rich.commentOn.${side}`, { first: number, last: lastNumber })
              }
              onClick={comment}
            >
              <MessageSquare />
            </button>
          )}
        </div>
        <div>{drawn}</div>
      </div>
      {showsLine && drawLine(at)}
      <div className={classes.threads}>
        <AnnotationSlot items={threads.length > 0 ? threads : undefined} onLine actions={actions} />
      </div>
    </>
  );
}

interface FoldProps extends Props {
  layout: Layout;
  sections: readonly Section[];
  range: Range;
  isLast: boolean;
}

export function SectionFold(props: FoldProps): ReactNode {
  const { file, actions, layout, sections, range, isLast } = props;
  const count = sections.length;
  const minor = sections.filter(({ change }) => change === 'minor').length;
  return (
    <>
      <div className={`${lineClasses.fold} ${classes.fold}`}>
        <span />
        <button type="button" onClick={() => actions.store.unfold(file, range)}>
          <UnfoldVertical />
          {minor > 0 && layout.unit !== 'blocks'
            ? t(`rich.showMinor.${layout.unit}`, { count, minor })
            : t(`rich.show.${layout.unit}`, { count })}
        </button>
      </div>
      {!isLast && <div className={classes.heading}>{layout.heading?.()}</div>}
    </>
  );
}

/** What changed that no piece shows, with the way to it. */
export function LayoutNotes({ file, actions, notes }: Props & { notes: string[] }): ReactNode {
  return (
    <p className={diffClasses.note}>
      {notes.join(' ')}
      <Anchor component="button" inherit onClick={() => actions.store.setRich(file, false)}>
        {t('rich.showSource')}
      </Anchor>
    </p>
  );
}
