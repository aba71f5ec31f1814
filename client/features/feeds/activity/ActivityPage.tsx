import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Page } from '../../../ui/Page.tsx';
import { SiteActivity } from './ActivityPanel.tsx';
import { WallLink } from './WallLink.tsx';

export function ActivityPage(): ReactNode {
  return (
    <Page title={t('activity.pageTitle')} actions={<WallLink scope={{ kind: 'global' }} />}>
      <SiteActivity />
    </Page>
  );
}
