import { t } from 'i18next';
import type { Layout, Section } from '../common/layout.ts';
import { type Comparing, countUndrawn } from '../common/segments.ts';
import { type Column, cellOf, compareTables, type TableChange } from './compare-tables.ts';
import type { Separator } from './read-table.ts';
import { type Grid, TableHeading, TableRowView } from './TableRowView.tsx';

const NAMES = { ',': 'comma', ';': 'semicolon', '\t': 'tab', '|': 'bar' } as const;
const MEASURED_ROWS = 200;
/** The unit `ch` would be wider in the bold header. */
const CHARACTER_PX = 8;
/** In characters. */
const COLUMN_WIDTH = { least: 6, most: 40, padding: 4 };

/** Each row is a grid of its own, so they share widths that are worked out here. */
function gridOf({ columns, rows }: TableChange): Grid {
  const changed = rows.filter(({ change }) => change === 'major');
  const measured = [...rows.slice(0, MEASURED_ROWS), ...changed.slice(0, MEASURED_ROWS)];
  function trackOf(column: Column): string {
    const lengths = measured.flatMap(({ left, right }) =>
      [cellOf(left, column, 'left'), cellOf(right, column, 'right')].map(({ raw }) => raw.length),
    );
    const { least, most, padding } = COLUMN_WIDTH;
    const characters = Math.min(most, Math.max(least, ...lengths)) + padding;
    return `minmax(0, ${characters * CHARACTER_PX}px)`;
  }
  return { columns, template: columns.map(trackOf).join(' ') };
}

function notesOn({ tables: { left, right }, columns }: TableChange): string[] {
  if (!left || !right) return [];
  const notes: string[] = [];
  if (left.separator !== right.separator) {
    const from = t(`rich.table.${NAMES[left.separator]}`);
    const to = t(`rich.table.${NAMES[right.separator]}`);
    notes.push(t('rich.table.separator', { from, to }));
  }
  const kept = columns.flatMap((column) => (column.right === null ? [] : (column.left ?? [])));
  if (kept.some((at, nth) => at < (kept[nth - 1] ?? 0))) notes.push(t('rich.table.reordered'));
  return notes;
}

export function tableLayout(comparing: Comparing, usual: Separator): Layout {
  const compared = compareTables(comparing, usual);
  const { tables, rows } = compared;
  const grid = gridOf(compared);
  const sections = rows.map((row): Section => {
    const { left, right, change } = row;
    const isHeader = right ? right === tables.right?.header : left === tables.left?.header;
    return {
      change,
      isPinned: isHeader,
      pieces: [
        {
          left,
          right,
          isChanged: change !== 'none',
          draw: ({ searchText }) => <TableRowView {...{ row, grid, isHeader, searchText }} />,
        },
      ],
    };
  });
  const changed = rows.filter(({ change }) => change !== 'none');
  return {
    sections,
    context: 2,
    unit: 'rows',
    notes: notesOn(compared),
    undrawn: countUndrawn(comparing.lines, changed),
    heading: () => <TableHeading grid={grid} />,
  };
}
