import type { Db } from 'mongodb';

/**
 * A pass that was copied from an earlier version has no callback token. Nor has one that a program
 * recorded without a token, and marking that too only makes the commit queue test it again.
 */
export async function markCarriedPasses(db: Db): Promise<void> {
  await db
    .collection('testRuns')
    .updateMany(
      { status: 'pass', digest: null, version: { $gt: 1 } },
      { $set: { isCarried: true } },
    );
}
