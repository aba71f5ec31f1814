import { Button } from '@mantine/core';
import { useIntersection } from '@mantine/hooks';
import { t } from 'i18next';
import { ArrowUp } from 'lucide-react';
import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import type { EndlessList } from '../sync/use-endless-list.ts';
import { FailureState, LoadingState } from './States.tsx';
import classes from './ui.module.css';

/** Scrolled further than this, someone is reading and not just watching. */
const READING_PX = 40;

export function isScrolledToRead(): boolean {
  return window.scrollY > READING_PX;
}

export function onScroll(notify: () => void): () => void {
  window.addEventListener('scroll', notify, { passive: true });
  return () => window.removeEventListener('scroll', notify);
}

/** The end of a list, which loads more as it comes into view. */
export function MoreRows({
  list,
}: {
  list: Pick<EndlessList<unknown>, 'failure' | 'loadMore'>;
}): ReactNode {
  const { ref, entry } = useIntersection({ rootMargin: '600px' });
  const { failure, loadMore } = list;
  useEffect(() => {
    if (entry?.isIntersecting && !failure) loadMore();
  }, [entry, failure, loadMore]);

  if (failure) return <FailureState failure={failure} onRetry={loadMore} />;
  return (
    <div ref={ref}>
      <LoadingState />
    </div>
  );
}

export function NewRows({ count }: { count: number }): ReactNode {
  return (
    <div className={classes.floating} role="status">
      {count > 0 && (
        <Button radius="xl" leftSection={<ArrowUp />} onClick={() => window.scrollTo({ top: 0 })}>
          {t('common.newRows', { count })}
        </Button>
      )}
    </div>
  );
}

interface Props<Row> {
  list: EndlessList<Row>;
  empty: ReactNode;
  children(rows: Row[]): ReactNode;
}

/** A list that grows at both ends. While it is being read, new rows wait behind a pill. */
export function LiveList<Row extends { id: number }>({
  list,
  empty,
  children,
}: Props<Row>): ReactNode {
  const isReading = useSyncExternalStore(onScroll, isScrolledToRead);
  const newest = list.rows[0]?.id ?? 0;
  const [newestShown, setNewestShown] = useState(newest);
  if (newest !== newestShown && (!isReading || newestShown === 0)) setNewestShown(newest);

  const shown = list.rows.filter(({ id }) => id <= newestShown);
  const waiting = list.rows.length - shown.length;
  if (list.rows.length === 0 && !list.hasMore) return empty;
  return (
    <>
      <NewRows count={waiting} />
      {children(shown)}
      {/* A new key measures afresh, so a page that leaves the end in view loads the next. */}
      {list.hasMore && <MoreRows key={list.rows.at(-1)?.id} list={list} />}
    </>
  );
}
