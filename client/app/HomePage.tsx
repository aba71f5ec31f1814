import { Text, Title } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useEffect } from 'react';
import { useUser } from '../api/session.ts';
import { SiteActivity } from '../features/feeds/activity/ActivityPanel.tsx';
import { Confirmations } from '../features/people/projects/Confirmations.tsx';
import { PushHelp } from '../features/repositories/depots/PushHelp.tsx';
import { MirrorBanner } from '../features/repositories/mirrors/MirrorBanner.tsx';
import { Dashboard } from '../features/reviews/home/Dashboard.tsx';
import { HealthBanners } from '../features/reviews/home/HealthBanners.tsx';
import classes from '../features/reviews/home/home.module.css';
import { NextSteps } from '../features/reviews/home/NextSteps.tsx';
import { NewReviewButton } from '../features/reviews/list/NewReviewButton.tsx';
import { SavedViews } from '../features/reviews/list/views/SavedViews.tsx';
import { HeldHeight } from '../ui/HeldHeight.tsx';
import { Page } from '../ui/Page.tsx';

export function HomePage(): ReactNode {
  const user = useUser();
  // The server sets the class for the first page only.
  useEffect(() => {
    document.body.classList.add('route-home');
    return (): void => document.body.classList.remove('route-home');
  }, []);

  const startAReview = (
    <section className={classes.help}>
      <Title order={2}>{t('home.startReview')}</Title>
      <Text size="sm" c="dimmed">
        {t('home.aboutStartReview')}
      </Text>
      <PushHelp />
    </section>
  );
  const help = user?.isAdmin ? <NextSteps whenDone={startAReview} /> : startAReview;
  return (
    <Page title={t(user ? 'dashboard.title' : 'home.title')} actions={user && <NewReviewButton />}>
      {user && (
        <HeldHeight>
          <HealthBanners />
          {user.isAdmin && <MirrorBanner />}
          {user.isAdmin && <Confirmations />}
          <SavedViews user={user.id} />
        </HeldHeight>
      )}
      <div className={classes.columns} data-personal={user ? '' : undefined}>
        <div>
          {user && <Dashboard user={user.id} />}
          {help}
        </div>
        <SiteActivity />
      </div>
    </Page>
  );
}
