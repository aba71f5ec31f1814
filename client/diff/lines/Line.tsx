import { t } from 'i18next';
import { type CSSProperties, memo, type ReactNode } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import {
  type DiffLine,
  type Side,
  textOf,
  textOn,
} from '../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Token } from '../../ui/highlight/protocol.ts';
import { lazyPart } from '../../ui/lazy-part.tsx';
import { rangesOf } from '../search/find.ts';
import type { Move } from '../state/find-moves.ts';
import type { Highlight } from '../state/highlights.ts';
import type { LoadedDiff } from '../state/loaded-diff.ts';
import { codeOf } from './Code.tsx';
import classes from './lines.module.css';

/** Moves are found only after the first screen. */
const MoveLink = lazyPart(async () => (await import('./MoveLink.tsx')).MoveLink);

const SIDES = ['left', 'right'] as const;
const ENDING_MARKS = { '\n': '¬', '\r\n': '␍¬', '': undefined };

interface Props {
  file: FileView;
  loaded: LoadedDiff;
  index: number;
  /** Absent where the line has the whole width. */
  column: Side | undefined;
  tokens: readonly Token[] | undefined;
  move: Move<FileView> | undefined;
  hasCursor: boolean;
  isDragged: boolean;
  highlight: Highlight | undefined;
  mark: ReactNode;
  takesComments: boolean;
  searchText: string;
  showsWhitespace: boolean;
}

/** An unchanged line is the right side's, unless ignored whitespace sets the two apart. */
export function shownSide(line: DiffLine, column: Side | undefined): Side {
  return !line.right || (column === 'left' && line.former) ? 'left' : 'right';
}

/** The label on the first line of a block that came from a rebase, or was undone by one. */
function originLabel(line: DiffLine, above: DiffLine | undefined): string | null {
  const isFirst = above?.edit !== line.edit;
  if (line.rebased) return isFirst ? t('diff.fromRebase') : null;
  if (!line.undone || (!isFirst && above?.kind === line.kind)) return null;
  return t(line.kind === 'add' ? 'diff.undone.added' : 'diff.undone.removed');
}

/**
 * One line of code, in two elements. CSS draws its numbers and sign, so they are not copied, and
 * `useLineGutters` answers its clicks.
 */
export const Line = memo(function Line(props: Props): ReactNode {
  const { file, loaded, index, column, tokens = [], move, highlight, showsWhitespace } = props;
  const line = loaded.lines[index];
  if (!line) return null;

  const side = shownSide(line, column);
  const { text, ending } = textOn(line, side);
  const isLeftCopy = column === 'left' && line.kind === 'context';
  const sides = column ? [column] : SIDES.filter((shown) => textOf(loaded.diff[shown]) !== '');
  const [first, second] = sides.map((shown) => line[shown] ?? '');
  const origin = originLabel(line, loaded.lines[index - 1]);

  return (
    <code
      className={classes.line}
      data-index={index}
      data-kind={line.kind}
      data-gutters={sides.join(' ')}
      data-sides={sides.filter((shown) => line[shown]).join(' ')}
      data-number={first}
      data-origin={line.rebased ? 'rebased' : move && 'moved'}
      data-cursor={(props.hasCursor && !isLeftCopy) || undefined}
      data-dragged={props.isDragged || undefined}
      data-highlight={highlight && (highlight.owner ? 'theirs' : 'own')}
      style={highlight?.owner && ({ '--hue': highlight.owner.hue } as CSSProperties)}
      data-ending={showsWhitespace ? ENDING_MARKS[ending] : undefined}
    >
      {props.takesComments && !isLeftCopy ? (
        <button
          type="button"
          className={classes.sign}
          data-number={second}
          // Shortcuts reach each line. A tab stop on every line would make threads hard to reach.
          tabIndex={-1}
          aria-label={t(`diff.commentOn.${line.kind}`, { number: line[side] ?? line.base ?? 0 })}
        />
      ) : (
        <span className={classes.sign} data-number={second} />
      )}
      {props.mark}
      {highlight?.owner && line[highlight.side] === highlight.first && (
        <span className={classes.owner} data-owner={highlight.owner.name} />
      )}
      {origin && (
        <span className={classes.origin} data-copy="">
          {origin}
        </span>
      )}
      {move?.isFirst && <MoveLink move={move} side={side} from={file} />}
      {codeOf({
        text,
        tokens,
        words: move ? [] : loaded.wordsAt(index),
        found: rangesOf(props.searchText, text),
        showsWhitespace,
      })}
      {ending === '' && file[side]?.kind !== 'symlink' && (
        <span className={classes.aside} data-copy="">
          {t('diff.noNewline')}
        </span>
      )}
    </code>
  );
});
