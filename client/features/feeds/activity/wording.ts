import { t } from 'i18next';
import type { Activity, ActivityDetails } from '../../../../models/contracts/feeds/activity.ts';
import { jobId } from '../../../../models/rules/jobs/jobs.ts';
import { numberAndId } from '../../../../models/rules/repositories/commit-ids.ts';

type ActivityTarget = Pick<Activity, 'type' | 'change'> &
  Pick<ActivityDetails, 'name' | 'review' | 'commit' | 'job' | 'count'>;

/** What an item of activity is about, as its sentence names it. */
export function targetOf({
  type,
  name = '',
  review,
  job,
  change,
  commit,
  count = 1,
}: ActivityTarget): string {
  if (type === 'report') return name;
  if (job) return t('jobs.named', { id: jobId(job) });
  if (type === 'project' || type === 'workflows') return t(`activity.named.${type}`, { name });
  if (review) return t('activity.review', { id: review });
  const id = change === null ? '' : numberAndId(change, commit);
  return t(count > 1 ? 'activity.changesUpTo' : 'activity.change', { id, count });
}

export function sentenceFor(
  action: Activity['action'],
  { user, author }: { user: unknown; author?: unknown },
): Activity['action'] | 'committedFor' | 'fetched' | 'fetchedFor' {
  // Only a mirror's fetch brings a commit that nobody made here.
  if (action === 'committed' && !user) return author ? 'fetchedFor' : 'fetched';
  return author ? 'committedFor' : action;
}
