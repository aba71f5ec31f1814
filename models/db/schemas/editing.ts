import type { Binary } from 'mongodb';
import { z } from 'zod';
import { ChatMessage } from '../../contracts/editing/chat.ts';
import { EditedFile, SharedEdit } from '../../contracts/editing/edits.ts';
import { Stop } from '../../contracts/editing/resolutions.ts';
import { Affected } from '../../contracts/people/projects.ts';
import { DAY } from '../../rules/durations.ts';
import { collection, hotCollection, UNIQUE } from './collection.ts';

/** The people who have an edit open through one process. A dead process's seats expire at `until`. */
const Seats = z.object({ process: z.string(), users: z.array(z.string()), until: z.date() });
export type Seats = z.infer<typeof Seats>;

/** A file of an edit, with the base that the edit had while it held the file. */
const FileAtBase = SharedEdit.pick({ base: true, version: true }).extend({ file: EditedFile });
export type FileAtBase = z.infer<typeof FileAtBase>;

const EditRecord = SharedEdit.extend({
  takenOut: z.array(FileAtBase),
  /** Set together with `resolution`. */
  stop: Stop.optional(),
  /** The private projects that hold it for its own files, beside those that hold its review. */
  holds: z.array(Affected).optional(),
  seats: z.array(Seats),
  /** The answers that saves wait for, each from a process that is to finish its writes. */
  flushes: z.array(z.string()).optional(),
  /** Every key that its Yjs document has had a text under. None is used twice. */
  keys: z.array(z.string()),
});
export type EditRecord = z.infer<typeof EditRecord>;

/** One update to a Yjs document. Updates can be applied in any order, and twice. */
const DocumentUpdate = z.object({
  id: z.string(),
  document: z.string(),
  /** Written as a `Buffer`, and read back as the driver's `Binary`. */
  update: z.custom<Buffer | Binary>(),
  /** It only replaces earlier updates, so no process needs to apply it. */
  compacted: z.boolean(),
  /** The process that received it from a client, and so has applied it already. */
  typedIn: z.string().optional(),
});
export type DocumentUpdate = z.infer<typeof DocumentUpdate>;

export function bytesOf({ update }: DocumentUpdate): Uint8Array {
  return Buffer.isBuffer(update) ? update : update.value();
}

/** The cursors that one process has in one document. `_id` is `<document> <process>`. */
const CursorsRecord = z.object({
  _id: z.string(),
  document: z.string(),
  process: z.string(),
  /** Pairs of a Yjs client id and its awareness state. */
  cursors: z.array(z.tuple([z.number(), z.string()])),
  expires: z.date(),
});
export type CursorsRecord = z.infer<typeof CursorsRecord>;

/** The change at which someone last read a file: the base of their next `PUT` of it. */
const FileRead = z.object({
  user: z.string(),
  depotFile: z.string(),
  change: z.int(),
  at: z.date(),
});

/** Characters that were deleted, by the Yjs id of the first. Yjs itself forgets their text. */
const Removed = z.object({ client: z.number(), clock: z.number(), text: z.string() });

/** What it takes to undo one replacement. All that it inserted has the Yjs id `client`. */
const ReplacementRecord = z.object({
  edit: z.string(),
  user: z.string(),
  key: z.string(),
  client: z.number(),
  removed: z.array(Removed),
});

export const editingSchemas = {
  replacements: hotCollection(ReplacementRecord, [{ edit: 1, user: 1 }]),

  chatMessages: collection(ChatMessage, [{ id: 1 }, UNIQUE], [{ topic: 1, id: 1 }]),

  edits: collection(
    EditRecord,
    [{ id: 1 }, UNIQUE],
    [{ depot: 1, branch: 1 }],
    [{ 'seats.until': 1 }],
  ),

  documentUpdates: hotCollection(DocumentUpdate, [{ document: 1, id: 1 }]),

  cursors: hotCollection(
    CursorsRecord,
    [{ document: 1 }],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  fileReads: collection(
    FileRead,
    [{ user: 1, depotFile: 1 }, UNIQUE],
    [{ at: 1 }, { expireAfterSeconds: 30 * DAY }],
  ),
};
