import { t } from 'i18next';
import { type MouseEvent, type ReactNode, useEffect } from 'react';
import { useSnapshot } from 'valtio';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { baseName } from '../../../models/rules/repositories/depot-path.ts';
import {
  type DiffLine,
  type Side,
  textOf,
  textOn,
} from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { usePreferences } from '../../api/preferences.ts';
import { linkToLine } from '../navigation/links.ts';
import { rangesOf } from '../search/find.ts';
import type { DiffActions } from '../state/actions.ts';
import type { LoadedDiff } from '../state/loaded-diff.ts';
import { Code } from './Code.tsx';
import classes from './lines.module.css';

const SIDES = ['left', 'right'] as const;
const ENDING_MARKS = { '\n': '¬', '\r\n': '␍¬', '': undefined };

interface Props {
  file: FileView;
  loaded: LoadedDiff;
  index: number;
  /** Absent where the line has the whole width. */
  column?: Side;
  actions: DiffActions;
}

/** The label on the first line of a block that came from a rebase, or was undone by one. */
function originLabel(line: DiffLine, above: DiffLine | undefined): string | null {
  const isFirst = above?.edit !== line.edit;
  if (line.rebased) return isFirst ? t('diff.fromRebase') : null;
  if (!line.undone || (!isFirst && above?.kind === line.kind)) return null;
  return t(line.kind === 'add' ? 'diff.undone.added' : 'diff.undone.removed');
}

/** One line of code with its gutter. Numbers and signs are drawn by CSS, so they are not copied. */
export function Line({ file, loaded, index, column, actions }: Props): ReactNode {
  const { cursor, moves, searchText } = useSnapshot(actions.store.view);
  const { show_space_and_new_line_characters: showsWhitespace } = usePreferences();
  const colours = useSnapshot(loaded.colours);
  const line = loaded.lines[index];
  // An unchanged line is the right side's, unless ignored whitespace sets the two apart.
  const side = !line?.right || (column === 'left' && line.former) ? 'left' : 'right';
  useEffect(() => void loaded.colour(side), [loaded, side]);
  if (!line) return null;

  const { text, ending } = textOn(line, side);
  const number = line[side] ?? line.base ?? 0;
  const isLeftCopy = column === 'left' && line.kind === 'context';
  const sides = column ? [column] : SIDES.filter((shown) => textOf(loaded.diff[shown]) !== '');
  const move = moves.get(file)?.get(index);
  const hasCursor = cursor?.file === file && cursor.index === index && !isLeftCopy;
  const origin = originLabel(line, loaded.lines[index - 1]);

  function follow(event: MouseEvent<HTMLAnchorElement>): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    actions.follow(event.currentTarget.hash);
  }

  function numberOn(shown: Side): ReactNode {
    const at = line?.[shown];
    if (!at) return <span key={shown} className={classes.number} />;
    return (
      // biome-ignore lint/a11y/useAnchorContent: it has a label, and CSS draws its number
      <a
        key={shown}
        className={classes.number}
        href={linkToLine(file, shown, at)}
        aria-label={t(`diff.linkToLine.${shown}`, { number: at })}
        data-number={at}
        tabIndex={-1}
        onClick={follow}
      />
    );
  }

  return (
    <div
      className={classes.line}
      data-kind={line.kind}
      data-origin={line.rebased ? 'rebased' : move && 'moved'}
      data-cursor={hasCursor || undefined}
    >
      {sides.map(numberOn)}
      {isLeftCopy || !actions.startComment ? (
        <span className={classes.sign} />
      ) : (
        <button
          type="button"
          className={classes.sign}
          // Shortcuts reach each line. A tab stop on every line would make threads hard to reach.
          tabIndex={-1}
          aria-label={t(`diff.commentOn.${line.kind}`, { number })}
          onClick={({ shiftKey }) =>
            (shiftKey ? actions.extendComment : actions.startComment)?.(file, line)
          }
        />
      )}
      <code
        data-sides={sides.filter((shown) => line[shown]).join(' ')}
        data-ending={showsWhitespace ? ENDING_MARKS[ending] : undefined}
      >
        {origin && (
          <span className={classes.origin} data-copy="">
            {origin}
          </span>
        )}
        {move?.isFirst && (
          <a
            className={classes.origin}
            href={linkToLine(move.file, side === 'left' ? 'right' : 'left', move.line)}
            data-copy=""
            onClick={follow}
          >
            {t(`diff.moved.${side}`, {
              context: move.file === file ? undefined : 'elsewhere',
              file: baseName(move.file.path),
              number: move.line,
            })}
          </a>
        )}
        <Code
          text={text}
          tokens={line.base ? [] : (colours[side][number - 1] ?? [])}
          words={move ? [] : loaded.wordsAt(index)}
          found={rangesOf(searchText, text)}
          showsWhitespace={showsWhitespace}
        />
        {ending === '' && file[side]?.kind !== 'symlink' && (
          <span className={classes.aside} data-copy="">
            {t('diff.noNewline')}
          </span>
        )}
      </code>
    </div>
  );
}
