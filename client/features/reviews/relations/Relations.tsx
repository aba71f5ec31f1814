import { t } from 'i18next';
import { lazy, type ReactNode, Suspense } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import classes from './relations.module.css';

const Overlaps = lazy(async () => ({ default: (await import('./Overlaps.tsx')).Overlaps }));
const Releases = lazy(async () => ({ default: (await import('./Releases.tsx')).Releases }));

/** For an open review, those that it conflicts with. For a committed one, where it has got to. */
export function Relations({ review }: { review: ReviewView }): ReactNode {
  if (review.pending && tabOf(review) === 'closed') return null;
  const title = t(review.pending ? 'relations.overlaps' : 'relations.releases');
  return (
    <section className={classes.section} aria-label={title}>
      <h2>{title}</h2>
      <Suspense>
        {review.pending ? (
          <Overlaps review={review} />
        ) : (
          <Releases kind="reviews" original={review} />
        )}
      </Suspense>
    </section>
  );
}
