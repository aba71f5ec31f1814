import { SegmentedControl } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useMemo } from 'react';
import { useLocation } from 'react-router';
import type { ReviewOrder } from '../../../../models/contracts/reviews/review-filters.ts';
import type { ReviewTab } from '../../../../models/contracts/reviews/reviews.ts';
import { parseSearch } from '../../../../models/rules/reviews/review-search.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { HeldHeight } from '../../../ui/HeldHeight.tsx';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { useVisit } from '../../../ui/hooks/use-visit.ts';
import classes from '../../../ui/lists/list-page.module.css';
import { Page } from '../../../ui/Page.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { TabLinks } from '../../../ui/TabLinks.tsx';
import { isFiltered, listQuery, NO_FILTERS } from './list-query.ts';
import { NewReviewButton } from './NewReviewButton.tsx';
import { BadSearch } from './NoReviews.tsx';
import { ReviewFilters } from './ReviewFilters.tsx';
import { ReviewList } from './ReviewList.tsx';
import { useListCount } from './use-list-count.ts';
import { useListScope } from './use-list-scope.ts';
import { useProjectFilter } from './use-project-filter.ts';
import { SavedViews } from './views/SavedViews.tsx';

const TABS: ReviewTab[] = ['opened', 'closed'];
const ORDERS: ReviewOrder[] = ['created', 'updated'];

/** The list with its tabs and filters, of one project, of one depot, or of all. */
export function Reviews({ project, depot }: { project?: string; depot?: string }): ReactNode {
  const scope = useListScope(project, depot);
  const choice = useProjectFilter(scope);
  const { search, hash } = useLocation();
  const [params, edit] = useQueryString();
  const visit = useVisit();
  const room = useRoom('reviews');
  const tab = hash === '#closed' ? 'closed' : 'opened';
  const query = useMemo(() => listQuery(search, tab, scope), [search, tab, scope]);
  const { problem } = parseSearch(params.get('keywords') ?? '', scope);
  const counts = {
    opened: useListCount(listQuery(search, 'opened', scope)),
    closed: useListCount(listQuery(search, 'closed', scope)),
  };
  const tabs = TABS.map((id) => ({ id, label: t(`reviews.tabs.${id}`), ...counts[id] }));
  const controls = String(new URLSearchParams([...params].filter(([name]) => name !== 'keywords')));

  function clear(): void {
    choice.forget();
    edit(NO_FILTERS);
  }

  function list(): ReactNode {
    if (problem) return <BadSearch problem={problem} />;
    if (room.failure) return <Unloaded of={room} />;
    return (
      <ReviewList
        key={`${visit} ${query.project} ${query.participants}`}
        query={query}
        isFiltered={isFiltered(listQuery(search, tab, { ...scope, depot: undefined }))}
        snapshot={room.snapshot}
        live={room.data?.reviews}
        onClear={clear}
      />
    );
  }

  return (
    <>
      <HeldHeight>
        <div className={classes.toolbar}>
          <TabLinks tabs={tabs} current={tab} />
          {scope.viewer && !project && !depot && (
            <SavedViews user={scope.viewer} current={{ search: search.slice(1), tab }} />
          )}
          <span className={classes.sortBy} aria-hidden>
            {t('reviews.sortBy')}
          </span>
          <SegmentedControl
            size="xs"
            aria-label={t('reviews.sortBy')}
            data={ORDERS.map((value) => ({ value, label: t(`reviews.orders.${value}`) }))}
            value={query.resultOrder}
            onChange={(order) => edit({ resultOrder: order === 'created' ? '' : order })}
          />
        </div>
      </HeldHeight>
      <ReviewFilters
        query={listQuery(controls, tab, scope)}
        otherTab={listQuery(controls, tab === 'opened' ? 'closed' : 'opened', scope)}
        edit={edit}
        project={choice}
        isDepotFixed={depot !== undefined}
      />
      {list()}
    </>
  );
}

export function ReviewsPage(): ReactNode {
  return (
    <Page title={t('reviews.title')} actions={<NewReviewButton />}>
      <Reviews />
    </Page>
  );
}
