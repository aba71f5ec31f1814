import type { ReactNode } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import classes from './walk.module.css';

const WalkButtons = lazyPart(async () => (await import('./WalkButtons.tsx')).WalkButtons);

/** Keeps the room of the buttons while they load. */
export function WalkRow({ review }: { review: ReviewView }): ReactNode {
  return (
    <div className={classes.buttons} data-walk>
      <WalkButtons review={review} />
    </div>
  );
}
