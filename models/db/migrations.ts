import { randomBytes, randomUUID } from 'node:crypto';
import type { Db } from 'mongodb';
import { MongoDBStorage, Umzug } from 'umzug';

export interface Migration {
  name: string;
  /** Runs again from its start if the process dies in it, so it must be safe to repeat. */
  up(db: Db): Promise<void>;
}

/** The stored format is the number of these that have run. Append only; never edit one. */
export const migrations: readonly Migration[] = [
  {
    name: '001-installation',
    async up(db: Db): Promise<void> {
      const installation = {
        id: randomUUID(),
        setupToken: randomBytes(24).toString('base64url'),
        requireLogin: false,
        accountsRevision: 0,
      };
      await db
        .collection('installation')
        .updateOne({}, { $setOnInsert: installation }, { upsert: true });
    },
  },
  {
    name: '002-comment-revisions',
    async up(db: Db): Promise<void> {
      const comments = db.collection('comments');
      await comments.updateMany(
        { revision: { $exists: false } },
        { $set: { attachmentDetails: [], edits: 0, erased: null, revision: 1 } },
      );
      const tallies = comments.aggregate([
        { $match: { taskState: 'open', flags: [], 'context.review': { $exists: true } } },
        { $group: { _id: '$context.review', count: { $sum: 1 } } },
      ]);
      for await (const { _id: id, count } of tallies) {
        await db.collection('reviews').updateOne({ id }, { $set: { 'comments.openTasks': count } });
      }
      // The address of an item about a comment ends in `,c<id>`.
      const commentId = { $toInt: { $last: { $split: ['$url', ',c'] } } };
      await db
        .collection('activity')
        .updateMany({ type: 'comment' }, [{ $set: { 'details.comment': commentId } }]);
    },
  },
];

export function storedFormat(db: Db): Promise<number> {
  return db.collection('migrations').countDocuments();
}

/** Runs the migrations that have not run yet, in order. The caller holds a lease. */
export async function migrate(db: Db, list: readonly Migration[] = migrations): Promise<void> {
  const umzug = new Umzug({
    migrations: list.map(({ name, up }) => ({ name, up: () => up(db) })),
    storage: new MongoDBStorage({ collection: db.collection('migrations') }),
    logger: undefined,
  });
  await umzug.up();
}
