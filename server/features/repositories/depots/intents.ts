// The invariant for a stalled writer. A process can stall past its lease and wake while a successor
// works on the same depot, so the lease alone proves nothing. Instead, each step of a write takes
// effect only if it finds the state that it expects. Whoever comes first does the step, and for the
// other it does nothing:
//
// - Storing an intent fails while the depot has another.
// - Git moves refs by compare-and-swap.
// - An intent advances only from the state in which its writer last saw it, in the transaction that
//   records its outcomes.
// - Rows that are stored ahead of that transaction, such as change numbers, have a unique key.
//
// A successor completes any intent that it finds, since the first writer may yet move the refs.
import type { Tables } from '../../../../models/db/database.ts';
import type { Intent } from '../../../../models/db/schemas/repositories.ts';
import { isDuplicateKey } from '../../../../models/db/table.ts';
import { Unavailable } from '../../../core/errors.ts';

export async function storeIntent({ intents }: Tables, intent: Intent): Promise<void> {
  try {
    await intents.insert(intent);
  } catch (error) {
    if (!isDuplicateKey(error)) throw error;
    throw new Unavailable(`The depot ${intent.depot} is busy. Try again shortly.`);
  }
}

/** Takes an intent one step on, or deletes it. False if another writer has done so since `seen`. */
export async function advanceIntent(
  { intents }: Tables,
  { id, closed }: Pick<Intent, 'id' | 'closed'>,
  step: Partial<Pick<Intent, 'closed' | 'upstream'>> | 'done',
): Promise<boolean> {
  const seen = { id, closed };
  if (step === 'done') return (await intents.delete(seen)) > 0;
  return (await intents.update(seen, { $set: step })) !== null;
}
