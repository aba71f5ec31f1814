import type { Db } from 'mongodb';
import { needsCredentials } from '../../rules/repositories/depots.ts';

/** Closes to visitors each depot that is known to have been copied with credentials. */
export async function closeCredentialedDepots(db: Db): Promise<void> {
  const signedIn = new Set<string>();
  for await (const { depot, signIn } of db.collection('mirrors').find()) {
    if (signIn) signedIn.add(depot);
  }
  for await (const { payload } of db.collection('tasks').find({ type: 'depot.import' })) {
    if (payload.signIn) signedIn.add(payload.depot);
  }
  const depots = db.collection('depots');
  for (const { _id, name, source } of await depots.find().toArray()) {
    const requireLogin =
      signedIn.has(name) || needsCredentials({ url: source ?? '', signIn: null });
    await depots.updateOne({ _id }, { $set: { requireLogin } });
  }
}
