import { t } from 'i18next';
import { Activity as ActivityIcon } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import type { Activity } from '../../../models/contracts/activity.ts';
import { call } from '../../api/call.ts';
import { useRoom } from '../../sync/rooms.ts';
import { useEndlessList } from '../../sync/use-endless-list.ts';
import { LiveList } from '../../ui/LiveList.tsx';
import { EmptyState, Unloaded } from '../../ui/States.tsx';
import { ActivityItem } from './ActivityItem.tsx';
import classes from './activity.module.css';

function Items({
  stream,
  ...room
}: {
  stream: string;
  live: Activity[];
  seed: Activity[];
}): ReactNode {
  const fetchPage = useCallback(
    async (after: number, max: number) =>
      (await call('GET /activity', { query: { stream, after, max } })).activity,
    [stream],
  );
  const empty = (
    <EmptyState icon={ActivityIcon} title={t('activity.empty')}>
      <p>{t('activity.aboutEmpty')}</p>
    </EmptyState>
  );
  return (
    <LiveList list={useEndlessList(room, fetchPage)} empty={empty}>
      {(items) => (
        <ol className={classes.feed} aria-label={t('activity.title')}>
          {items.map((item) => (
            <ActivityItem key={item.id} item={item} />
          ))}
        </ol>
      )}
    </LiveList>
  );
}

export function ActivityFeed({ stream }: { stream: string }): ReactNode {
  const room = useRoom('stream', stream);
  if (!room.data || !room.seed) return <Unloaded of={room} />;
  return <Items key={stream} stream={stream} live={room.data.activity} seed={room.seed.activity} />;
}
