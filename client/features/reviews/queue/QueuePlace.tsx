import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { act } from '../../../sync/review-view.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { depotPath } from '../../repositories/frame/address.ts';
import { usePlaces } from './use-queue.ts';

/** Where a queued review stands, in one line. */
export function QueuePlace({ review }: { review: ReviewView }): ReactNode {
  const { id, depot, branch, canSchedule } = review;
  const entries = usePlaces(useRoom('queue', depot).data?.entries ?? [], branch);
  const entry = entries.find((one) => one.review === id);
  const remove = (): void => act(call('DELETE /reviews/:id/autocommit', { params: { id } }));
  return (
    <>
      <span aria-live="polite">
        <Anchor component={Link} to={depotPath(depot, 'queue')} inherit underline="always">
          {entry
            ? t('commitQueue.place', { place: entry.place, count: entries.length })
            : t('commitQueue.queued')}
        </Anchor>
        {entry && ` ${t(`commitQueue.about.${entry.about}`)} `}
        {entry?.about === 'outage' && `${entry.outage} `}
      </span>
      {entry?.wait && `${t('commitQueue.landsIn', { wait: entry.wait })} `}
      {canSchedule && (
        <Anchor component="button" inherit onClick={remove}>
          {t('commitQueue.leave')}
        </Anchor>
      )}
    </>
  );
}
