import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import classes from './relations.module.css';

const Overlaps = lazyPart(async () => (await import('./Overlaps.tsx')).Overlaps);
const Releases = lazyPart(async () => (await import('./Releases.tsx')).Releases);

/** For an open review, those that it conflicts with. For a committed one, where it has got to. */
export function Relations({ review }: { review: ReviewView }): ReactNode {
  if (review.pending && tabOf(review) === 'closed') return null;
  const title = t(review.pending ? 'relations.overlaps' : 'relations.releases');
  return (
    <section className={classes.section} aria-label={title}>
      <h2>{title}</h2>

      {review.pending ? (
        <Overlaps review={review} />
      ) : (
        <Releases kind="reviews" original={review} />
      )}
    </section>
  );
}
