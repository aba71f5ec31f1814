import { t } from 'i18next';
import type { ShownVersions } from '../../../../models/contracts/reviews/bootstrap.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';

export interface VersionProps {
  review: ReviewView;
  shown: ShownVersions;
}

export function pathTo(review: ReviewView, { from, to }: ShownVersions): string {
  return `/reviews/${review.id}/v${from ? `${from},` : ''}${to}`;
}

export function labelOf({ versions }: ReviewView, { from, to }: ShownVersions): string {
  if (from) return t('review.between', { from, to });
  const isCommit = versions[to - 1]?.via === 'commit';
  return isCommit ? t('review.asCommitted') : t('review.version', { version: to });
}
