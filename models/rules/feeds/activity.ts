import type { Activity, ActivityType } from '../../contracts/feeds/activity.ts';

/** A review's commit is one item, of the type `change`. It counts among the reviews too. */
export function isOfType(item: Pick<Activity, 'type' | 'details'>, wanted: ActivityType): boolean {
  const isReviewsCommit = item.type === 'change' && item.details.review !== undefined;
  return item.type === wanted || (wanted === 'review' && isReviewsCommit);
}
