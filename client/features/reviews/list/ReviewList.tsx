import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Inbox, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { DataTable } from '../../../ui/lists/DataTable.tsx';
import { MoreRows, NewRows } from '../../../ui/lists/LiveList.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { PushHelp } from '../../repositories/depots/PushHelp.tsx';
import { reviewColumns } from './columns.tsx';
import { isFiltered, type ListQuery } from './list-query.ts';
import { type ReviewsRoom, useReviewRows } from './use-review-rows.ts';

interface Props extends ReviewsRoom {
  query: ListQuery;
  onClear(): void;
}

function NoReviews({ query, onClear }: Pick<Props, 'query' | 'onClear'>): ReactNode {
  const { tab, resultOrder } = query;
  const caveat = resultOrder === 'updated' && <p>{t('reviews.notIndexed')}</p>;
  if (isFiltered(query)) {
    return (
      <EmptyState icon={SearchX} title={t(`reviews.noMatch.${tab}`)}>
        {caveat}
        <Button variant="default" onClick={onClear}>
          {t('filters.clear')}
        </Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Inbox} title={t(`reviews.empty.${tab}`)}>
      {caveat}
      {tab === 'opened' && <p>{t('home.aboutStartReview')}</p>}
      {tab === 'opened' && <PushHelp />}
    </EmptyState>
  );
}

export function ReviewList({ query, onClear, ...room }: Props): ReactNode {
  const { pages, shown, waiting, hasLeft } = useReviewRows(query, room);
  const { read, failure, loadMore } = pages;
  if (!read) return <Unloaded of={{ data: null, failure, reload: loadMore }} />;
  if (shown.length === 0 && !read.hasMore) return <NoReviews query={query} onClear={onClear} />;
  return (
    <>
      <NewRows count={waiting} />
      <DataTable
        columns={reviewColumns(query.resultOrder)}
        rows={shown}
        keyOf={({ id }) => id}
        isFaded={hasLeft}
      />
      {/* A new key measures afresh, so a page that leaves the end in view loads the next. */}
      {(read.hasMore || failure) && <MoreRows key={read.rows.length} list={pages} />}
    </>
  );
}
