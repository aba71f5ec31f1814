import type { Db } from 'mongodb';

/**
 * Gives each shared edit its lists of absent people, late typing, removed files and suggestions.
 */
export async function addEditLists(db: Db): Promise<void> {
  const lists = { away: [], late: [], takenOut: [], suggestions: [] };
  await db
    .collection('edits')
    .updateMany({ late: { $exists: false } }, { $set: lists }, { hint: { id: 1 } });
}
