import { Button } from '@mantine/core';
import { useIntersection } from '@mantine/hooks';
import { t } from 'i18next';
import { ArrowUp } from 'lucide-react';
import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import { FailureState, LoadingState } from '../States.tsx';
import classes from '../ui.module.css';
import type { Pages } from './use-pages.ts';

/** Scrolled further than this, someone is reading and not just watching. */
const READING_PX = 40;

export function isScrolledToRead(): boolean {
  return window.scrollY > READING_PX;
}

export function onScroll(notify: () => void): () => void {
  window.addEventListener('scroll', notify, { passive: true });
  return () => window.removeEventListener('scroll', notify);
}

export function useIsScrolledToRead(): boolean {
  return useSyncExternalStore(onScroll, isScrolledToRead, () => false);
}

/** The id of the newest row to show. While the list is being read, newer ones wait. */
export function useNewestShown(newest: number): number {
  const isReading = useIsScrolledToRead();
  const [shown, setShown] = useState(newest);
  if (newest !== shown && (!isReading || shown === 0)) setShown(newest);
  return shown;
}

/** The end of a list, which loads more as it comes into view. */
export function MoreRows({
  list,
}: {
  list: Pick<Pages<unknown>, 'failure' | 'loadMore'>;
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

export function NewRows({ count, onShow }: { count: number; onShow?(): void }): ReactNode {
  function show(): void {
    onShow?.();
    window.scrollTo({ top: 0 });
  }
  return (
    <div className={classes.floating} role="status">
      {count > 0 && (
        <Button radius="xl" leftSection={<ArrowUp />} onClick={show}>
          {t('common.newRows', { count })}
        </Button>
      )}
    </div>
  );
}
