import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Presentation } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { useUser } from '../../../api/session.ts';
import { withKey } from '../../../ui/keyboard/shortcuts.ts';
import { AskMenu } from '../presence/AskMenu.tsx';
import { setPresenting, walk } from '../presence/walk-store.ts';
import { TourButton } from '../tour/TourButton.tsx';

/** The ways to walk through a review. The tour's is last, since it may come and go. */
export function WalkButtons({ review }: { review: ReviewView }): ReactNode {
  const me = useUser()?.id;
  const { isPresenting } = useSnapshot(walk());
  return (
    <>
      {me && (
        <Button
          variant="default"
          h={24}
          px={6}
          fz="xs"
          title={withKey(t('presence.presentAbout'), 'present')}
          leftSection={<Presentation />}
          aria-pressed={isPresenting}
          onClick={() => setPresenting(!isPresenting)}
        >
          {t('presence.present')}
        </Button>
      )}
      {me && review.canEditReviewers && tabOf(review) === 'opened' && (
        <AskMenu review={review.id} me={me} />
      )}
      <TourButton review={review} />
    </>
  );
}
