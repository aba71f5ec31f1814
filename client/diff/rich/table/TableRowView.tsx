import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Range } from '../../../../models/contracts/repositories/diffs.ts';
import { useIsAsWideAs } from '../../../api/browser-facts.ts';
import { COLUMNS_FROM_PX } from '../../common/widths.ts';
import { codeOf } from '../../lines/Code.tsx';
import { rangesOf } from '../../search/find.ts';
import { changedWords } from '../../state/words.ts';
import { useOpened } from '../common/use-opened.ts';
import { type Column, cellOf, changeIn, type RowPair } from './compare-tables.ts';
import classes from './table.module.css';

/** With more columns, a row wraps, since a change must never be scrolled out of sight. */
const MAX_IN_LINE = { wide: 12, narrow: 4 };
/** The cells that a wrapped row shows beside its changed ones. */
const LEADING_CELLS = 2;

export interface Grid {
  columns: readonly Column[];
  /** For `grid-template-columns`. */
  template: string;
}

function useFitsInLine({ columns }: Grid): boolean {
  return columns.length <= MAX_IN_LINE[useIsAsWideAs(COLUMNS_FROM_PX) ? 'wide' : 'narrow'];
}

/** The columns' names alone. */
export function TableHeading({ grid }: { grid: Grid }): ReactNode {
  if (!useFitsInLine(grid)) return null;
  return (
    <div className={classes.row} style={{ gridTemplateColumns: grid.template }} data-header>
      {grid.columns.map(({ name, left, right }) => (
        <div key={`${left} ${right}`}>{name}</div>
      ))}
    </div>
  );
}

interface Props {
  row: RowPair;
  grid: Grid;
  isHeader: boolean;
  searchText: string;
}

function kindOf({ left, right, change }: RowPair): string {
  if (!left || !right) return left ? 'delete' : 'add';
  return change === 'none' ? 'context' : 'edit';
}

export function TableRowView({ row, grid, isHeader, searchText }: Props): ReactNode {
  const fitsInLine = useFitsInLine(grid);
  const [showsAll, toggle] = useOpened(row);
  const isPaired = row.left !== null && row.right !== null;

  function written(text: string, words: readonly Range[] = []): ReactNode {
    const found = rangesOf(searchText, text);
    return codeOf({ text, tokens: [], words, found, showsWhitespace: false });
  }

  /** A line break in a cell is drawn as one. */
  function lines(text: string, words?: readonly Range[][]): ReactNode {
    return text.split('\n').map((line, at) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: lines have no identity but their place
      <span key={at}>{written(line, words?.[at])}</span>
    ));
  }

  function content(column: Column): ReactNode {
    const [before, after] = [cellOf(row.left, column, 'left'), cellOf(row.right, column, 'right')];
    if (!isPaired || changeIn(row, column) === 'none')
      return lines((row.right ? after : before).value);
    const isQuotedAlike = (before.raw === before.value) === (after.raw === after.value);
    const form = isQuotedAlike && before.value !== after.value ? 'value' : 'raw';
    const [removed, added] = [before[form].split('\n'), after[form].split('\n')];
    const words = changedWords(removed, added) ?? [];
    return (
      <>
        {before[form] !== '' && <del>{lines(before[form], words)}</del>}
        {after[form] !== '' && <ins>{lines(after[form], words.slice(removed.length))}</ins>}
      </>
    );
  }

  const shown = grid.columns.filter(
    (column, at) =>
      fitsInLine || showsAll || at < LEADING_CELLS || changeIn(row, column) !== 'none',
  );
  const count = grid.columns.length - shown.length;
  return (
    <div data-change={kindOf(row)}>
      <div
        className={classes.row}
        style={fitsInLine ? { gridTemplateColumns: grid.template } : undefined}
        data-header={isHeader || undefined}
        data-wraps={!fitsInLine || undefined}
      >
        {shown.map((column) => (
          <div key={`${column.left} ${column.right}`} title={column.name}>
            {!fitsInLine && !isHeader && <small>{column.name}</small>}
            {content(column)}
          </div>
        ))}
        {count > 0 && (
          <button type="button" onClick={toggle}>
            {t(isPaired ? 'rich.table.sameCells' : 'rich.table.emptyCells', { count })}
          </button>
        )}
      </div>
    </div>
  );
}
