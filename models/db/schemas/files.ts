import type { ArchiveStatus } from '../../contracts/repositories/files.ts';
import { collection, UNIQUE } from './collection.ts';

declare module '../records.ts' {
  interface TaskPayloads {
    'archive.build': { digest: string };
  }
}

export interface ArchiveRecord extends ArchiveStatus {
  depot: string;
  commit: string;
  /** Where `commit` is a set of files that was written for the archive: the commit they are from. */
  source?: string;
  path: string;
  filename: string;
  /** When it was last asked for. */
  wanted: number;
}

export interface ShortLinkRecord {
  id: string;
  /** From the path on, so that it survives a change of the site's address. */
  target: string;
}

export const fileSchemas = {
  archives: collection<ArchiveRecord>(
    {
      digest: String,
      depot: String,
      commit: String,
      source: String,
      path: String,
      filename: String,
      phase: String,
      progress: Number,
      success: Boolean,
      error: String,
      wanted: Number,
    },
    [{ digest: 1 }, UNIQUE],
    [{ wanted: 1 }],
  ),

  shortLinks: collection<ShortLinkRecord>(
    { id: String, target: String },
    [{ id: 1 }, UNIQUE],
    [{ target: 1 }, UNIQUE],
  ),
};
