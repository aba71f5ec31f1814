import type { Db } from 'mongodb';

/** An edit now lists who dropped off, late typing, files that were taken out, and suggestions. */
export async function addEditLists(db: Db): Promise<void> {
  const lists = { away: [], late: [], takenOut: [], suggestions: [] };
  await db
    .collection('edits')
    .updateMany({ late: { $exists: false } }, { $set: lists }, { hint: { id: 1 } });
}
