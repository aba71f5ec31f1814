import type { Db } from 'mongodb';

const ALL = { _id: { $exists: true } };

/** Marks the commits that are older than their depot, and those of a mirror that have no review. */
export async function markImportedChanges(db: Db): Promise<void> {
  const mirrored = await db.collection('mirrors').distinct('depot', ALL);
  for (const { name, created } of await db.collection('depots').find(ALL).toArray()) {
    const signs = [
      { time: { $lt: created } },
      ...(mirrored.includes(name) ? [{ review: null }] : []),
    ];
    await db
      .collection('changes')
      .updateMany({ depot: name, status: 'submitted', $or: signs }, { $set: { imported: true } });
  }
}
