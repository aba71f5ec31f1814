import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Route } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useKeys, withKey } from '../../../ui/keyboard/shortcuts.ts';
import { tour } from './tour-store.ts';

function toggle(): void {
  tour().isOpen = !tour().isOpen;
}

/** Opens the tour, if there is one or the viewer may write it. */
export function TourButton({ review }: { review: ReviewView }): ReactNode {
  const count = useRoom('tour', review.id).data?.count ?? 0;
  const { isOpen } = useSnapshot(tour());
  const isOffered = count > 0 || review.canEditReviewers;
  useKeys(isOffered ? { tour: toggle } : {});
  if (!isOffered) return null;

  const label = count > 0 ? t('tour.take', { count }) : t('tour.write');
  return (
    <Button
      variant="default"
      h={24}
      px={6}
      fz="xs"
      aria-pressed={isOpen}
      title={withKey(label, 'tour')}
      leftSection={<Route />}
      onClick={toggle}
    >
      {t('tour.title')}
      {count > 0 && ` · ${count}`}
    </Button>
  );
}
