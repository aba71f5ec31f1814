import { t } from 'i18next';
import { Inbox } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { useLocation } from 'react-router';
import type { ReviewSummary, ReviewTab } from '../../../models/contracts/reviews.ts';
import { tabOf } from '../../../models/rules/reviews.ts';
import { call } from '../../api/call.ts';
import { useRoom } from '../../sync/rooms.ts';
import { useEndlessList } from '../../sync/use-endless-list.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { LiveList } from '../../ui/LiveList.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState, Unloaded } from '../../ui/States.tsx';
import { TabLinks } from '../../ui/TabLinks.tsx';
import { PushHelp } from '../depots/PushHelp.tsx';
import { reviewColumns } from './columns.tsx';
import classes from './reviews.module.css';

const TABS: ReviewTab[] = ['opened', 'closed'];

interface Props {
  tab: ReviewTab;
  live: ReviewSummary[];
  seed: ReviewSummary[];
}

function Reviews({ tab, ...room }: Props): ReactNode {
  const fetchPage = useCallback(
    async (after: number, max: number) =>
      (await call('GET /reviews', { query: { tab, after, max } })).reviews,
    [tab],
  );
  const list = useEndlessList(room, fetchPage);
  const empty = (
    <EmptyState icon={Inbox} title={t(`reviews.empty.${tab}`)}>
      {tab === 'opened' && <p>{t('home.aboutStartReview')}</p>}
      {tab === 'opened' && <PushHelp />}
    </EmptyState>
  );
  return (
    <LiveList
      list={{ ...list, rows: list.rows.filter((review) => tabOf(review) === tab) }}
      empty={empty}
    >
      {(rows) => <DataTable columns={reviewColumns()} rows={rows} keyOf={({ id }) => id} />}
    </LiveList>
  );
}

export function ReviewsPage(): ReactNode {
  const tab = useLocation().hash === '#closed' ? 'closed' : 'opened';
  const room = useRoom('reviews');
  const tabs = TABS.map((id) => ({
    id,
    label: t(`reviews.tabs.${id}`),
    count: room.data?.counts[id],
  }));

  return (
    <Page title={t('reviews.title')}>
      <div className={classes.toolbar}>
        <TabLinks tabs={tabs} current={tab} />
      </div>
      {room.data && room.seed ? (
        <Reviews key={tab} tab={tab} live={room.data.reviews} seed={room.seed.reviews} />
      ) : (
        <Unloaded of={room} />
      )}
    </Page>
  );
}
