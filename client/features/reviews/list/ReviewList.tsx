import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useUser } from '../../../api/session.ts';
import { MoreRows, NewRows } from '../../../ui/lists/LiveList.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { BulkBar } from './bulk/BulkBar.tsx';
import { useSelection } from './bulk/use-selection.ts';
import type { ListQuery } from './list-query.ts';
import { NoReviews } from './NoReviews.tsx';
import { ReviewTable } from './rows/ReviewTable.tsx';
import { useRowKeys } from './rows/use-row-keys.ts';
import { type ReviewsRoom, useReviewRows } from './use-review-rows.ts';

interface Props extends ReviewsRoom {
  query: ListQuery;
  /** By more than the depot whose page it is on. */
  isFiltered: boolean;
  onClear(): void;
}

export function ReviewList({ query, isFiltered, onClear, ...room }: Props): ReactNode {
  const { pages, shown, waiting, hasLeft } = useReviewRows(query, room);
  const { read, failure, loadMore } = pages;
  const ticked = useSelection(shown.map(({ id }) => id));
  const selection = useUser() ? ticked : undefined;
  useRowKeys(selection?.toggle);

  function rows(): ReactNode {
    if (!read) return <Unloaded of={{ data: null, failure, reload: loadMore }} />;
    if (shown.length === 0 && !read.hasMore)
      return <NoReviews query={query} onClear={isFiltered ? onClear : undefined} />;
    return (
      <>
        <NewRows count={waiting} />
        <ReviewTable
          label={t('reviews.title')}
          reviews={shown}
          order={query.resultOrder}
          isFaded={hasLeft}
          selection={selection}
        />
        {/* A new key measures afresh, so a page that leaves the end in view loads the next. */}
        {(read.hasMore || failure) && <MoreRows key={read.rows.length} list={pages} />}
      </>
    );
  }

  return (
    <>
      {rows()}
      {selection && <BulkBar shown={shown} selection={selection} />}
    </>
  );
}
