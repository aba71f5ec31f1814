import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Route, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useSnapshot } from 'valtio';
import { reportFailure } from '../../../api/notices.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import cards from '../presence/cards.module.css';
import type { Page } from '../presence/use-leading.ts';
import { walk } from '../presence/walk-store.ts';
import { labelOf } from './stops.ts';
import { TourCard } from './TourCard.tsx';
import { NO_TOUR, type StopPlace, tour } from './tour-store.ts';
import { tourEdits } from './use-tour.ts';

interface Props {
  id: number;
  /** The one on screen. */
  version: number;
  page: Page;
}

function forgetPresented(): void {
  tour().presented = null;
}

function KeepOffer({
  id,
  version,
  stops,
}: Omit<Props, 'page'> & { stops: StopPlace[] }): ReactNode {
  const [isBusy, setBusy] = useState(false);
  async function keep(): Promise<void> {
    setBusy(true);
    await tourEdits(id, version)
      .add(stops.map((place) => ({ ...place, text: '' })))
      .finally(() => setBusy(false));
    forgetPresented();
    tour().isOpen = true;
  }
  return (
    <section className={cards.card} aria-label={t('tour.keepOffer', { count: stops.length })}>
      <Route />
      <p>{t('tour.keepOffer', { count: stops.length })}</p>
      <IconButton small label={t('common.dismiss')} onClick={forgetPresented}>
        <X />
      </IconButton>
      {/* It takes the place of End, so a double click there loses nothing. */}
      <Button h={28} px={8} disabled={isBusy} onClick={() => keep().catch(reportFailure)}>
        {t('tour.keep')}
      </Button>
    </section>
  );
}

/** The tour while it is open, and the offer to keep the stops of a presentation in it. */
export function Tour({ id, version, page }: Props): ReactNode {
  const review = useRoom('review', id).data?.review;
  const { isOpen, presented } = useSnapshot(tour());
  const { isPresenting } = useSnapshot(walk());
  useEffect(() => () => void Object.assign(tour(), NO_TOUR), []);
  if (!review) return null;
  return (
    <>
      {isOpen && <TourCard review={review} version={version} page={page} />}
      {presented && isPresenting && review.canEditReviewers && (
        <section className={cards.card} aria-label={t('tour.soFar', { count: presented.length })}>
          <Route />
          <p>
            {t('tour.soFar', { count: presented.length })}
            <small>{labelOf(presented.at(-1) ?? { file: '' })}</small>
          </p>
        </section>
      )}
      {presented && !isPresenting && review.canEditReviewers && (
        <KeepOffer id={id} version={version} stops={presented} />
      )}
    </>
  );
}
