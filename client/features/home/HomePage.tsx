import { Text, Title } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useUser } from '../../api/session.ts';
import { Page } from '../../ui/Page.tsx';
import { ActivityFeed } from '../activity/ActivityFeed.tsx';
import { PushHelp } from '../depots/PushHelp.tsx';
import classes from './home.module.css';
import { NextSteps } from './NextSteps.tsx';

export function HomePage(): ReactNode {
  const startAReview = (
    <section className={classes.help}>
      <Title order={2}>{t('home.startReview')}</Title>
      <Text size="sm" c="dimmed">
        {t('home.aboutStartReview')}
      </Text>
      <PushHelp />
    </section>
  );
  return (
    <Page title={t('activity.title')}>
      <div className={classes.columns}>
        <div>
          <ActivityFeed stream="global" />
        </div>
        <aside>{useUser()?.isAdmin ? <NextSteps whenDone={startAReview} /> : startAReview}</aside>
      </div>
    </Page>
  );
}
