import { SegmentedControl } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useMemo } from 'react';
import { useLocation } from 'react-router';
import type { ReviewOrder } from '../../../../models/contracts/reviews/review-filters.ts';
import type { ReviewTab } from '../../../../models/contracts/reviews/reviews.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { useVisit } from '../../../ui/hooks/use-visit.ts';
import classes from '../../../ui/lists/list-page.module.css';
import { Page } from '../../../ui/Page.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { TabLinks } from '../../../ui/TabLinks.tsx';
import { listQuery, NO_FILTERS } from './list-query.ts';
import { ReviewFilters } from './ReviewFilters.tsx';
import { ReviewList } from './ReviewList.tsx';
import { useProjectFilter } from './use-project-filter.ts';
import { useTabCount } from './use-tab-count.ts';

const TABS: ReviewTab[] = ['opened', 'closed'];
const ORDERS: ReviewOrder[] = ['created', 'updated'];

/** The list with its tabs and filters, of one project or of all. */
export function Reviews({ project }: { project?: string }): ReactNode {
  const choice = useProjectFilter(project);
  const { places } = choice;
  const { search, hash } = useLocation();
  const [, edit] = useQueryString();
  const visit = useVisit();
  const room = useRoom('reviews');
  const tab = hash === '#closed' ? 'closed' : 'opened';
  const query = useMemo(() => listQuery(search, tab, places), [search, tab, places]);
  const counts = {
    opened: useTabCount(listQuery(search, 'opened', places), room),
    closed: useTabCount(listQuery(search, 'closed', places), room),
  };
  const tabs = TABS.map((id) => ({ id, label: t(`reviews.tabs.${id}`), ...counts[id] }));

  function clear(): void {
    choice.forget();
    edit(NO_FILTERS);
  }

  return (
    <>
      <div className={classes.toolbar}>
        <TabLinks tabs={tabs} current={tab} />
        <span className={classes.sortBy} aria-hidden>
          {t('reviews.sortBy')}
        </span>
        <SegmentedControl
          size="xs"
          aria-label={t('reviews.sortBy')}
          data={ORDERS.map((value) => ({ value, label: t(`reviews.columns.${value}`) }))}
          value={query.resultOrder}
          onChange={(order) => edit({ resultOrder: order === 'created' ? '' : order })}
        />
      </div>
      <ReviewFilters query={query} edit={edit} project={choice} />
      {room.failure ? (
        <Unloaded of={room} />
      ) : (
        <ReviewList
          key={`${visit} ${places}`}
          query={query}
          snapshot={room.snapshot}
          live={room.data?.reviews}
          onClear={clear}
        />
      )}
    </>
  );
}

export function ReviewsPage(): ReactNode {
  return (
    <Page title={t('reviews.title')}>
      <Reviews />
    </Page>
  );
}
