import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useLocation, useParams } from 'react-router';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Page, Toolbar } from '../../../ui/Page.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { TabLinks } from '../../../ui/TabLinks.tsx';
import { AuditTab } from './AuditTab.tsx';
import { CacheTab } from './CacheTab.tsx';
import { LogTab } from './LogTab.tsx';
import { QueueTab } from './QueueTab.tsx';
import { RuntimeTab } from './RuntimeTab.tsx';
import { SettingsTab } from './SettingsTab.tsx';

const TABS = ['runtime', 'settings', 'queue', 'cache', 'log', 'audit'] as const;
type Tab = (typeof TABS)[number];

/** Each tab reads its own data, and again whenever the room says that this has changed. */
function contentOf(tab: Tab, { marks, audit }: Snapshots['administration']): ReactNode {
  const contents: Record<Tab, ReactNode> = {
    runtime: <RuntimeTab mark={marks.state} />,
    settings: <SettingsTab mark={marks.state} />,
    queue: <QueueTab mark={marks.tasks} />,
    cache: <CacheTab mark={marks.state} />,
    log: <LogTab mark={marks.log} />,
    audit: <AuditTab mark={audit} />,
  };
  return contents[tab];
}

export function InfoPage(): ReactNode {
  const { tab } = useParams();
  const named = useLocation().hash.slice(1) || tab;
  const current = TABS.find((id) => id === named) ?? TABS[0];
  const room = useRoom('administration');
  if (!room.data) return <Unloaded of={room} />;

  const tabs = TABS.map((id) => ({ id, label: t(`info.tabs.${id}`), path: `/info#${id}` }));
  return (
    <Page title={t('info.title')}>
      <Toolbar>
        <TabLinks tabs={tabs} current={current} />
      </Toolbar>
      {contentOf(current, room.data)}
    </Page>
  );
}
