import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useUser } from '../../../api/session.ts';
import { MoreRows } from '../../../ui/lists/LiveList.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { BulkBar } from './bulk/BulkBar.tsx';
import { useSelection } from './bulk/use-selection.ts';
import type { ListQuery } from './list-query.ts';
import { NoReviews } from './NoReviews.tsx';
import { HeldArea } from './rows/HeldArea.tsx';
import { ReviewTable } from './rows/ReviewTable.tsx';
import { useHeldRows } from './rows/use-held-rows.ts';
import { useRowKeys } from './rows/use-row-keys.ts';
import { type ReviewsRoom, useReviewRows } from './use-review-rows.ts';

interface Props extends ReviewsRoom {
  query: ListQuery;
  /** By more than the depot whose page it is on. */
  isFiltered: boolean;
  onClear(): void;
}

export function ReviewList({ query, isFiltered, onClear, ...room }: Props): ReactNode {
  const { pages, ...live } = useReviewRows(query, room);
  const [selected, setSelected] = useState<ReadonlySet<number>>(new Set());
  const held = useHeldRows({ ...live, isSelecting: selected.size > 0 });
  const { shown, absenceOf } = held;
  const { read, failure, loadMore } = pages;
  const known = shown.filter((row) => absenceOf(row) !== 'unknown');
  const ticked = useSelection(
    known.map(({ id }) => id),
    selected,
    setSelected,
  );
  // "Select all" leaves out the rows that are on their way out.
  const selectable = known.filter((row) => selected.has(row.id) || !absenceOf(row));
  const selection = useUser() ? ticked : undefined;
  useRowKeys(selection?.toggle);

  function rows(): ReactNode {
    if (!read) return <Unloaded of={{ data: null, failure, reload: loadMore }} />;
    if (shown.length === 0 && !read.hasMore)
      return <NoReviews query={query} onClear={isFiltered ? onClear : undefined} />;
    return (
      <>
        <ReviewTable
          label={t('reviews.title')}
          reviews={shown}
          order={query.resultOrder}
          absenceOf={absenceOf}
          selection={selection}
        />
        {/* A new key measures afresh, so a page that leaves the end in view loads the next. */}
        {(read.hasMore || failure) && <MoreRows key={read.rows.length} list={pages} />}
      </>
    );
  }

  return (
    <>
      <HeldArea held={held}>{rows()}</HeldArea>
      {selection && <BulkBar shown={selectable} selection={selection} />}
    </>
  );
}
