import { ActionIcon, NativeSelect, SegmentedControl, Title, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { Rss } from 'lucide-react';
import type { ReactNode } from 'react';
import { ACTIVITY_TYPES } from '../../../../models/contracts/constants.ts';
import { served } from '../../../api/base-path.ts';
import { useUser } from '../../../api/session.ts';
import { useStoredChoice } from '../../../api/storage.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { ActivityFeed } from './ActivityFeed.tsx';
import classes from './activity.module.css';

const SCOPES = ['user', 'all'] as const;

function rssOf(stream: string, type?: string): string {
  const isGlobal = stream === 'global';
  const query = `${new URLSearchParams({ ...(!isGlobal && { stream }), ...(type && { type }) })}`;
  return `/activity/${isGlobal ? '' : 'streams/'}rss${query && `?${query}`}`;
}

/** A stream, under its filters and its feed's link. `children` are further filters. */
export function ActivityPanel({
  stream,
  children,
}: {
  stream: string;
  children?: ReactNode;
}): ReactNode {
  const [chosen, choose] = useStoredChoice('activity.type');
  const type = ACTIVITY_TYPES.find((one) => one === chosen);
  const types = ACTIVITY_TYPES.map((value) => ({ value, label: t(`activity.types.${value}`) }));
  return (
    <section>
      <div className={classes.head}>
        <Title order={2}>{t('activity.title')}</Title>
        {children}
        <NativeSelect
          size="xs"
          aria-label={t('activity.type')}
          data={[{ value: '', label: t('activity.types.all') }, ...types]}
          value={type ?? ''}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        />
        <Tooltip label={t('activity.rss')}>
          <ActionIcon
            component="a"
            href={served(rssOf(stream, type))}
            aria-label={t('activity.rss')}
          >
            <Rss />
          </ActionIcon>
        </Tooltip>
      </div>
      <ActivityFeed stream={stream} type={type} />
    </section>
  );
}

function OwnActivity({ user }: { user: string }): ReactNode {
  const personal = `personal-${user}`;
  const [chosen, choose] = useStoredChoice('activity.scope');
  // Uses the snapshot, so that a first event does not switch the feed while it is being read.
  const isEmpty = useRoom('stream', personal).snapshot?.activity.length === 0;
  const scope = SCOPES.find((one) => one === chosen) ?? (isEmpty ? 'all' : 'user');
  return (
    <ActivityPanel stream={scope === 'user' ? personal : 'global'}>
      <SegmentedControl
        size="xs"
        aria-label={t('activity.scope')}
        data={SCOPES.map((value) => ({ value, label: t(`activity.scopes.${value}`) }))}
        value={scope}
        onChange={choose}
      />
    </ActivityPanel>
  );
}

/** Everything, or for someone who is logged in, by choice, what concerns them. */
export function SiteActivity(): ReactNode {
  const user = useUser();
  return user ? <OwnActivity user={user.id} /> : <ActivityPanel stream="global" />;
}
