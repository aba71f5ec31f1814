import type { Activity } from '../../../models/contracts/activity.ts';
import { splitDescription, truncate } from '../../../models/rules/descriptions.ts';
import type { Context } from '../../core/context.ts';

const TITLE_LENGTH = 80;

/** The review that an item belongs to, or else its change. */
export function nameOf({ details, change }: Activity): string {
  return details.review ? `Review @${details.review}` : `Change @${change}`;
}

/** The title of that. The item's own description may be a comment. */
export async function titleOf({ db }: Context, { details, change }: Activity): Promise<string> {
  const subject = await (details.review
    ? db.reviews.findOne({ id: details.review })
    : db.changes.findOne({ id: change ?? 0 }));
  return truncate(splitDescription(subject?.description ?? '').title, TITLE_LENGTH);
}
