import { DAY } from '../../rules/durations.ts';
import type { CursorsRecord, DocumentUpdate, EditRecord, FileRead } from '../records.ts';
import { collection, Mixed, part, UNIQUE } from './collection.ts';

export function bytesOf({ update }: DocumentUpdate): Uint8Array {
  return Buffer.isBuffer(update) ? update : update.value();
}

export const editSchemas = {
  edits: collection<EditRecord>(
    {
      id: String,
      depot: String,
      branch: String,
      review: Number,
      version: Number,
      base: String,
      files: [Mixed],
      keys: [String],
      authors: [String],
      people: [String],
      away: [String],
      late: [Mixed],
      takenOut: [Mixed],
      holds: Mixed,
      suggestions: [Mixed],
      seats: [part({ process: String, users: [String], until: Date })],
      created: Number,
      updated: Number,
      ending: Mixed,
      revision: Number,
    },
    [{ id: 1 }, UNIQUE],
    [{ depot: 1, branch: 1 }],
    [{ 'seats.until': 1 }],
  ),

  documentUpdates: collection<DocumentUpdate>(
    { id: String, document: String, update: Buffer, compacted: Boolean, typedIn: String },
    [{ document: 1, id: 1 }],
  ),

  cursors: collection<CursorsRecord>(
    { _id: String, document: String, process: String, cursors: Mixed, expires: Date },
    [{ document: 1 }],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  fileReads: collection<FileRead>(
    { user: String, depotFile: String, change: Number, at: Date },
    [{ user: 1, depotFile: 1 }, UNIQUE],
    [{ at: 1 }, { expireAfterSeconds: 30 * DAY }],
  ),
};
