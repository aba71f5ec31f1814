import type { Db } from 'mongodb';

/** Sign-ins were not recorded, so the days until tokens pause count from the upgrade. */
export async function addSignInTimes(db: Db): Promise<void> {
  await db
    .collection('users')
    .updateMany(
      { 'identities.subject': { $gt: '' } },
      { $set: { 'identities.$[one].signedIn': Math.floor(Date.now() / 1000) } },
      { arrayFilters: [{ 'one.signedIn': { $exists: false } }] },
    );
}
