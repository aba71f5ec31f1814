import type { Side } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { alignSegments, type Matcher } from '../common/align.ts';
import {
  type Change,
  type Comparing,
  mapPair,
  type Pair,
  SIDES,
  textsOf,
} from '../common/segments.ts';
import { type Cell, readTable, type Separator, type Table, type TableRow } from './read-table.ts';

const MAX_TABLE_LENGTH = 4_000_000;
/** A key is looked for among this many columns. */
const KEY_COLUMNS = 3;
const NUMBER = /^[-+]?[\d.,]+$/;
const EMPTY: Cell = { value: '', raw: '' };

/** A column's place on each side. */
export interface Column extends Pair<number> {
  name: string;
}

export interface RowPair extends Pair<TableRow> {
  change: Change;
}

export interface TableChange {
  tables: Pair<Table>;
  columns: Column[];
  rows: RowPair[];
}

function namesOf(table: Table | null): string[] {
  const length = table?.width ?? 0;
  return Array.from({ length }, (_, at) => table?.header?.cells[at]?.value.trim() ?? '');
}

/** By name. One that takes an unmatched column's place is that column, renamed. */
function matchColumns(tables: Pair<Table>): Column[] {
  const [before, after] = [namesOf(tables.left), namesOf(tables.right)];
  // Numbers are more likely a first row of data than names.
  const isByPlace = before.length === after.length && after.some((name) => NUMBER.test(name));
  const unmatched = new Set(before.keys());
  const columns = after.map((name, right): Column => {
    const left = isByPlace ? right : [...unmatched].find((at) => before[at] === name);
    unmatched.delete(left ?? -1);
    return { name, left: left ?? null, right };
  });
  columns.forEach((column, at) => {
    const previous = at === 0 ? -1 : (columns[at - 1]?.left ?? null);
    if (column.left === null && previous !== null && unmatched.delete(previous + 1)) {
      column.left = previous + 1;
    }
  });
  for (const left of unmatched) {
    const at = columns.findIndex((column) => column.left === left - 1) + 1;
    columns.splice(at, 0, { name: before[left] ?? '', left, right: null });
  }
  return columns;
}

export function cellOf(row: TableRow | null, column: Column, side: Side): Cell {
  return row?.cells[column[side] ?? -1] ?? EMPTY;
}

/** A cell that is only quoted otherwise has a minor change. */
export function changeIn({ left, right }: Pair<TableRow>, column: Column): Change {
  const [before, after] = [cellOf(left, column, 'left'), cellOf(right, column, 'right')];
  if (before.value !== after.value) return 'major';
  return before.raw === after.raw ? 'none' : 'minor';
}

function matcherFor(tables: Pair<Table>, columns: readonly Column[]): Matcher<TableRow> {
  const shared = columns.filter(({ left, right }) => left !== null && right !== null);
  const isUnique = (column: Column, side: Side): boolean => {
    const values = tables[side]?.rows.flatMap((row) => cellOf(row, column, side).value || []) ?? [];
    return values.length > 1 && new Set(values).size === values.length;
  };
  const key = shared
    .slice(0, KEY_COLUMNS)
    .find((one) => SIDES.every((side) => isUnique(one, side)));

  return {
    keyOf: (row, side) =>
      (key ? [key] : shared).map((column) => cellOf(row, column, side).value).join('\0'),
    likeness(left, right): number {
      if (left === tables.left?.header && right === tables.right?.header) return 1;
      let [same, filled] = [0, 0];
      for (const column of shared) {
        const value = cellOf(left, column, 'left').value;
        const isSame = value === cellOf(right, column, 'right').value;
        // Half of the likeness is the key's, unless it only numbers the rows.
        const weight = column === key && !NUMBER.test(value) ? shared.length : 1;
        if (!isSame || value !== '') filled += isSame ? weight : 1;
        if (isSame && value !== '') same += weight;
      }
      return filled === 0 ? 1 : same / filled;
    },
  };
}

export function compareTables(comparing: Comparing, usual: Separator): TableChange {
  const tables = mapPair(textsOf(comparing.diff, MAX_TABLE_LENGTH), (text) => {
    comparing.checkTime();
    return readTable(text, usual);
  });
  const columns = matchColumns(tables);
  const sides = mapPair(tables, (table) => table.rows);
  const rows = alignSegments(sides, matcherFor(tables, columns), comparing).map((pair): RowPair => {
    const { left, right } = pair;
    comparing.checkTime();
    if (!left || !right || columns.some((column) => changeIn(pair, column) === 'major')) {
      return { left, right, change: 'major' };
    }
    return { left, right, change: left.text === right.text ? 'none' : 'minor' };
  });
  return { tables, columns, rows };
}
