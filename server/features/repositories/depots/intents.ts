import type { Tables } from '../../../../models/db/database.ts';
import type { Intent } from '../../../../models/db/schemas/repositories.ts';
import { isDuplicateKey } from '../../../../models/db/table.ts';
import { Unavailable } from '../../../core/errors.ts';

/** A depot has room for one, which turns away a writer that stalled past its lease. */
export async function storeIntent({ intents }: Tables, intent: Intent): Promise<void> {
  try {
    await intents.insert(intent);
  } catch (error) {
    if (!isDuplicateKey(error)) throw error;
    throw new Unavailable(`The depot ${intent.depot} is busy. Try again shortly.`);
  }
}
