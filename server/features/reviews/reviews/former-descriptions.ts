// Descriptions that were replaced, so that the commit messages of two versions can be compared.
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Context, Transaction } from '../../../core/context.ts';

/** When a version arrived, or at its end: now, for the latest. */
export type Moment = 'first' | 'last';

/** Of the edits within one version, only the first leaves a row. */
export async function keepFormerDescription(
  { db }: Transaction,
  before: Review,
  after: Review,
): Promise<void> {
  if (before.description === after.description) return;
  const version = before.versions.length;
  const key = { review: before.id, version, isLast: after.versions.length > version };
  if (await db.formerDescriptions.findOne(key)) return;
  await db.formerDescriptions.insert({ ...key, text: before.description });
}

export async function descriptionAt(
  { db }: Context,
  { id, description, versions }: Review,
  version: number,
  moment: Moment,
): Promise<string> {
  if (moment === 'last' && version === versions.length) return description;
  const replacedSince = await db.formerDescriptions.find(
    { review: id, version: { $gte: version } },
    { sort: { version: 1, isLast: 1 }, limit: 2 },
  );
  const next = replacedSince.find(
    (row) => moment === 'first' || row.isLast || row.version > version,
  );
  return next?.text ?? description;
}
