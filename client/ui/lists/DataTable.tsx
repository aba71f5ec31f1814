import type { ReactNode } from 'react';
import classes from './table.module.css';

export interface Column<Row> {
  title: string;
  /** In pixels, as CSS, or `time` for what a time needs. Columns without one share the rest. */
  width?: number | 'time' | `clamp(${string})`;
  /** Left out where the window is narrower than this size. */
  from?: 'medium' | 'wide';
  /** The title is for screen readers only. */
  untitled?: boolean;
  cell(row: Row): ReactNode;
}

interface Props<Row> {
  columns: Column<Row>[];
  rows: readonly Row[];
  keyOf(row: Row): string | number;
}

export function DataTable<Row>({ columns, rows, keyOf }: Props<Row>): ReactNode {
  return (
    <table className={classes.table}>
      <thead>
        <tr>
          {columns.map(({ title, width, from, untitled }) => (
            <th
              key={title}
              style={{ width: width === 'time' ? 'var(--time-width)' : width }}
              data-from={from}
              aria-label={title}
            >
              {!untitled && title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {columns.map(({ title, from, cell }) => (
              <td key={title} data-from={from}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
