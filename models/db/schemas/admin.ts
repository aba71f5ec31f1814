import { z } from 'zod';
import { CacheCheck, CacheContext, Runtime } from '../../contracts/admin/info.ts';
import { Marks, QueueStatus, Shortage } from '../../contracts/admin/queue.ts';
import { ImportedFacts } from '../../contracts/reviews/imported.ts';
import { collection, UNIQUE } from './collection.ts';

/** A running server. It keeps extending `expires` for as long as it lives. */
const ProcessRecord = Runtime.shape.processes.element.extend({
  ...QueueStatus.shape,
  shortage: Shortage.nullish(),
  expires: z.date(),
});
export type ProcessRecord = z.infer<typeof ProcessRecord>;

/** The last status of the queue and the processes that was sent to the rooms. There is one row. */
const QueueReport = z.object({ id: z.literal('queue'), status: QueueStatus, marks: Marks });
export type QueueReport = z.infer<typeof QueueReport>;

/** What a pull request, a comment or a person at another host has become here. */
const ImportedItem = z.object({
  /** The depot or, for a person, the host. */
  scope: z.string(),
  /** Such as `pull 12` or `comment line-345`. */
  key: z.string(),
  id: z.int().optional(),
  user: z.string().optional(),
  /** The host's time of change, once all up to then is in. */
  synced: z.string().optional(),
  /** The run that last read it. */
  run: z.string().optional(),
  /** As last imported. Where the review differs from that, someone has changed it here. */
  facts: ImportedFacts.optional(),
  omissions: z.array(z.string()).optional(),
});
export type ImportedItem = z.infer<typeof ImportedItem>;

export const adminSchemas = {
  importedItems: collection(ImportedItem, [{ scope: 1, key: 1 }, UNIQUE], [{ id: 1 }]),

  processes: collection(
    ProcessRecord,
    [{ id: 1 }, UNIQUE],
    [{ expires: 1 }, { expireAfterSeconds: 600 }],
  ),

  queueReports: collection(QueueReport, [{ id: 1 }, UNIQUE]),

  cacheChecks: collection(CacheCheck.extend({ id: CacheContext }), [{ id: 1 }, UNIQUE]),
};
