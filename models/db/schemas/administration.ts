import type { CacheCheck, CacheContext, Runtime } from '../../contracts/admin/info.ts';
import type { Marks, QueueStatus } from '../../contracts/admin/queue.ts';
import type { AuditEntry } from '../../contracts/feeds/audit.ts';
import type { Affected } from '../../contracts/people/projects.ts';
import type { Fact } from '../../rules/facts.ts';
import { collection, Mixed, UNIQUE } from './collection.ts';

/** A running server. It pushes `expires` back for as long as it lives. */
export type ProcessRecord = Runtime['processes'][number] & QueueStatus & { expires: Date };

/** What the rooms were last told of the queue and the processes. There is one. */
export interface QueueReport {
  id: 'queue';
  status: QueueStatus;
  marks: Marks;
}

export interface AuditRecord extends AuditEntry {
  /** With `kind`, it names the thing for good. */
  key: string;
  /** The thing as it was left, for the next entry to compare with. Null for a mere act. */
  facts: Fact[] | null;
  projects: Affected[];
}

export const administrationSchemas = {
  processes: collection<ProcessRecord>(
    {
      id: String,
      host: String,
      pid: Number,
      version: String,
      started: Number,
      workers: Number,
      maxWorkers: Number,
      pingError: String,
      awaitsRestart: [String],
      expires: Date,
    },
    [{ id: 1 }, UNIQUE],
    [{ expires: 1 }, { expireAfterSeconds: 600 }],
  ),

  queueReports: collection<QueueReport>({ id: String, status: Mixed, marks: Mixed }, [
    { id: 1 },
    UNIQUE,
  ]),

  cacheChecks: collection<CacheCheck & { id: CacheContext }>(
    { id: String, time: Number, stale: Number },
    [{ id: 1 }, UNIQUE],
  ),

  audit: collection<AuditRecord>(
    {
      id: Number,
      time: Number,
      user: String,
      kind: String,
      action: String,
      key: String,
      name: String,
      changes: Mixed,
      facts: Mixed,
      projects: Mixed,
    },
    [{ id: 1 }, UNIQUE],
    [{ kind: 1, key: 1, id: -1 }],
    [{ kind: 1, id: -1 }],
    [{ user: 1, id: -1 }],
  ),
};
