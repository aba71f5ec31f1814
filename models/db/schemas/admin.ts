import { z } from 'zod';
import { CacheCheck, CacheContext, Runtime } from '../../contracts/admin/info.ts';
import { Marks, QueueStatus, Shortage } from '../../contracts/admin/queue.ts';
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

export const adminSchemas = {
  processes: collection(
    ProcessRecord,
    [{ id: 1 }, UNIQUE],
    [{ expires: 1 }, { expireAfterSeconds: 600 }],
  ),

  queueReports: collection(QueueReport, [{ id: 1 }, UNIQUE]),

  cacheChecks: collection(CacheCheck.extend({ id: CacheContext }), [{ id: 1 }, UNIQUE]),
};
