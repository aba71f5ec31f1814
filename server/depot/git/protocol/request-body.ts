import type { Readable } from 'node:stream';
import { BadRequest } from '../../../core/errors.ts';

/** How much of a request is held in memory. A partial clone names each file it needs, in 50 bytes. */
export const MAX_BUFFERED = { bytes: 32 * 1024 * 1024, packets: 700_000 };

/**
 * A request's bytes. A client that hangs up or compresses them wrongly is refused, not logged as a
 * bug.
 */
export async function* bodyOf(input: Readable): AsyncGenerator<Buffer> {
  try {
    // A refusal in mid-body must leave the connection open, so that the client can read it.
    yield* input.iterator({ destroyOnReturn: false });
  } catch {
    throw new BadRequest('The request was cut short, or could not be decompressed.');
  }
}
