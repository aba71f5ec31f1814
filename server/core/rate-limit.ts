import { RateLimiterMongo } from 'rate-limiter-flexible';
import type { Database } from '../../models/db/database.ts';
import { UNJOURNALED } from '../../models/db/table.ts';

/** Counts points for each key in all processes together. A count lasts a minute from its first. */
export function perMinuteLimiter(
  { native }: Database,
  name: string,
  points: number,
): RateLimiterMongo {
  return new RateLimiterMongo({
    // A count is not worth a wait for the disk.
    storeClient: native.client.db(native.databaseName, UNJOURNALED),
    tableName: 'rateLimits',
    disableIndexesCreation: true,
    keyPrefix: name,
    points,
    duration: 60,
  });
}
