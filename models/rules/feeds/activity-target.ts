import type { Activity } from '../../contracts/feeds/activity.ts';
import { numberAndId } from '../repositories/commit-ids.ts';

/** An item's `target` for people: a change has its commit beside it, and a job is called a ticket. */
export function targetInWords({
  target,
  change,
  details,
}: Pick<Activity, 'target' | 'change' | 'details'>): string {
  if (details.job) return `ticket ${target}`;
  if (change === null) return target;
  return target.replace(`change ${change}`, `change ${numberAndId(change, details.commit)}`);
}
