import type { Activity } from '../../../../models/contracts/feeds/activity.ts';
import { descriptionOf, jobId } from '../../../../models/rules/jobs/jobs.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import type { Context } from '../../../core/context.ts';

const TITLE_LENGTH = 80;

/** The job or the review that an item belongs to, or else its change. */
export function nameOf({ details, change }: Activity): string {
  if (details.job) return jobId(details.job);
  return details.review ? `Review @${details.review}` : `Change @${change}`;
}

async function descriptionIn({ db }: Context, { details, change }: Activity): Promise<string> {
  const job = details.job && (await db.jobs.findOne({ number: details.job }));
  if (job) return descriptionOf(job);
  const subject = await (details.review
    ? db.reviews.findOne({ id: details.review })
    : db.changes.findOne({ id: change ?? 0 }));
  return subject?.description ?? '';
}

/** The title of an item's job, review or change. The item's own description may be a comment. */
export async function titleOf(ctx: Context, item: Activity): Promise<string> {
  return truncate(splitDescription(await descriptionIn(ctx, item)).title, TITLE_LENGTH);
}
