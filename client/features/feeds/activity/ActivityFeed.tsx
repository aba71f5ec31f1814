import { t } from 'i18next';
import { Activity as ActivityIcon, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ActivityType, ActivityView } from '../../../../models/contracts/feeds/activity.ts';
import { isOfType } from '../../../../models/rules/feeds/activity.ts';
import { PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { useIsHydrated } from '../../../api/browser-facts.ts';
import { call } from '../../../api/call.ts';
import { useNamesOf } from '../../../api/people.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useVisit } from '../../../ui/hooks/use-visit.ts';
import { MoreRows, NewRows, useNewestShown } from '../../../ui/lists/LiveList.tsx';
import { usePages } from '../../../ui/lists/use-pages.ts';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { ActivityItem } from './ActivityItem.tsx';
import classes from './activity.module.css';
import { useCommentCounts } from './use-comment-counts.ts';

/** The server renders about a window's height of items, and the browser adds the rest below. */
const FIRST_SCREEN_ITEMS = 16;

interface Props {
  stream: string;
  type: ActivityType | undefined;
  /** The room's snapshot, and the same after its events. */
  snapshot: ActivityView[];
  live: ActivityView[];
}

function Items({ stream, type, snapshot, live }: Props): ReactNode {
  // A new snapshot may follow missed events, so the pages are read again.
  const pages = usePages({
    key: ['activity', stream, type],
    fetchPage: async (last: ActivityView | undefined, max: number) =>
      (await call('GET /activity', { query: { stream, type, after: last?.id, max } })).activity,
    revision: snapshot,
  });
  const isWanted = (item: ActivityView): boolean => !type || isOfType(item, type);
  const counts = useCommentCounts(stream, pages.read?.rows ?? []);
  const byId = new Map(
    [...(pages.read?.rows ?? []), ...live].filter(isWanted).map((item) => [item.id, item]),
  );
  const items = [...byId.values()].sort((a, b) => b.id - a.id);

  const isHydrated = useIsHydrated();
  const newestShown = useNewestShown(items[0]?.id ?? 0);
  const shown = items.filter(({ id }) => id <= newestShown);

  if (items.length === 0 && type) {
    if (!pages.read) return <Unloaded of={{ ...pages, data: null, reload: pages.loadMore }} />;
    return <EmptyState icon={SearchX} title={t('activity.noMatch')} />;
  }
  if (items.length === 0) {
    return (
      <EmptyState icon={ActivityIcon} title={t('activity.empty')}>
        <p>{t('activity.aboutEmpty')}</p>
      </EmptyState>
    );
  }
  const hasMore = pages.read?.hasMore ?? snapshot.length === PAGE_SIZE;
  return (
    <>
      <NewRows count={items.length - shown.length} />
      <ol className={classes.feed} aria-label={t('activity.title')}>
        {(isHydrated ? shown : shown.slice(0, FIRST_SCREEN_ITEMS)).map((item) => (
          <ActivityItem key={item.id} item={item} comments={counts.get(item.topic) ?? 0} />
        ))}
      </ol>
      {/* A new key measures afresh, so a page that leaves the end in view loads the next. */}
      {hasMore && <MoreRows key={items.at(-1)?.id} list={pages} />}
    </>
  );
}

/** Names and projects decide where lines wrap, so the first render waits for them. */
function useHasNames(items: readonly ActivityView[] | undefined): boolean {
  const users = items?.flatMap(({ user, behalfOf }) => [user ?? [], behalfOf ?? []].flat());
  const hasNames = useNamesOf(users ?? []);
  const { data, failure } = useRoom('directory');
  const [isReady, setReady] = useState(false);
  if (!isReady && items && hasNames && (data || failure)) setReady(true);
  return isReady;
}

export function ActivityFeed({ stream, type }: Pick<Props, 'stream' | 'type'>): ReactNode {
  const room = useRoom('stream', stream);
  const visit = useVisit();
  const isReady = useHasNames(room.snapshot?.activity);
  if (!room.data || !room.snapshot || !isReady) return <Unloaded of={room} />;
  return (
    <Items
      key={`${visit} ${stream} ${type}`}
      stream={stream}
      type={type}
      snapshot={room.snapshot.activity}
      live={room.data.activity}
    />
  );
}
