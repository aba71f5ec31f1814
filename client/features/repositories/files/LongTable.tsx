import { type ComponentProps, type ReactNode, useCallback, useState } from 'react';
import { DataTable } from '../../../ui/lists/DataTable.tsx';
import { MoreRows } from '../../../ui/lists/LiveList.tsx';

/** About a screenful, so that it shows at once. */
const FIRST_ROWS = 40;
const ROWS_AT_ONCE = 300;

/** A table whose rows are all at hand, and are drawn as the reader nears them. */
export function LongTable<Row>({
  rows,
  ...table
}: ComponentProps<typeof DataTable<Row>>): ReactNode {
  const [count, setCount] = useState(FIRST_ROWS);
  const loadMore = useCallback(() => setCount((shown) => shown + ROWS_AT_ONCE), []);
  return (
    <>
      <DataTable {...table} rows={rows.slice(0, count)} />
      {count < rows.length && <MoreRows key={count} list={{ failure: null, loadMore }} />}
    </>
  );
}
