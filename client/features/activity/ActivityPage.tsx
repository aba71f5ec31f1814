import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Page } from '../../ui/Page.tsx';
import { SiteActivity } from './ActivityPanel.tsx';

export function ActivityPage(): ReactNode {
  return (
    <Page title={t('activity.pageTitle')}>
      <SiteActivity />
    </Page>
  );
}
