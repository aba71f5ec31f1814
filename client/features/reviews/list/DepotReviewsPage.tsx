import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { Unloaded } from '../../../ui/States.tsx';
import { DepotPage } from '../../repositories/frame/DepotPage.tsx';
import { useDepot } from '../../repositories/frame/use-depot.ts';
import { NewReviewButton } from './NewReviewButton.tsx';
import { Reviews } from './ReviewsPage.tsx';

export function DepotReviewsPage(): ReactNode {
  const name = (useParams().name ?? '').normalize('NFC');
  const loaded = useDepot(name);
  return (
    <DepotPage name={name} tab="reviews" actions={<NewReviewButton depot={name} />}>
      {loaded.failure ? <Unloaded of={loaded} /> : <Reviews depot={name} />}
    </DepotPage>
  );
}
