import { z } from 'zod';
import { Affected } from '../people/projects.ts';
import {
  anyCaseOf,
  blankable,
  type CallTable,
  event,
  Flag,
  Id,
  IdParams,
  listOf,
  MultilineText,
  Time,
} from '../primitives.ts';
import { Encoding } from '../repositories/diffs.ts';
import { CopyAct } from '../reviews/rework.ts';
import { MergeSide, Resolution } from './resolutions.ts';

declare module '../rooms.ts' {
  interface Snapshots {
    /** Every open edit in the depots that the viewer can read, newest first. */
    edits: { edits: SharedEdit[]; ended: SharedEdit[]; allowed: boolean };
    edit: { edit: SharedEdit };
  }
}

/** A file as the base of an edit has it. */
export const Original = z.object({
  path: z.string(),
  content: z.string(),
  executable: z.boolean(),
  encoding: Encoding,
  bom: z.boolean(),
  endings: z.enum(['LF', 'CRLF', 'mixed']),
});
export type Original = z.infer<typeof Original>;

/** What someone else did meanwhile: changed the same `lines`, or deleted or changed the file. */
const Clash = z.enum(['lines', 'deleted', 'changed']);

export const EditedFile = z.object({
  /** Names its text in the Yjs document: the depot path under which it joined the edit. */
  key: z.string(),
  /** From the root of the branch. */
  path: z.string(),
  /** Null for a new file. */
  original: Original.nullable(),
  deleted: z.boolean(),
  clash: Clash.nullable(),
  /** In a resolution: its content in what the change goes onto, or null if that lacks it. */
  target: z.string().nullable().optional(),
});
export type EditedFile = z.infer<typeof EditedFile>;

export const SaveAction = z.enum(['shelve', 'submit']);
export type SaveAction = z.infer<typeof SaveAction>;

/** What a save made. */
export const Saved = z.object({
  change: z.int(),
  review: z.int().optional(),
  version: z.int().optional(),
});
export type Saved = z.infer<typeof Saved>;

export const EditEnding = z.discriminatedUnion('action', [
  /** `snapshot` is the Yjs snapshot of what was saved, in base64. */
  Saved.extend({
    action: SaveAction,
    user: z.string(),
    snapshot: z.string(),
    commit: z.string().optional(),
  }),
  z.object({ action: z.literal('discard'), user: z.string() }),
]);
export type EditEnding = z.infer<typeof EditEnding>;

/** Typing in a file that the edit had already saved, discarded, deleted or taken out. */
const LateTyping = z.object({ key: z.string(), path: z.string(), users: z.array(z.string()) });

export const SharedEdit = z.object({
  id: z.string(),
  depot: z.string(),
  branch: z.string(),
  /** The review that it becomes the next version of, and the version that `base` is. */
  review: z.int().nullable(),
  version: z.int().nullable(),
  /** The commit that its texts started from, or were last merged with. */
  base: z.string(),
  files: z.array(EditedFile),
  resolution: Resolution.optional(),
  /** Who has typed, or has added, renamed or deleted a file. */
  authors: z.array(z.string()),
  /** Who has it open now. */
  people: z.array(z.string()),
  /** Who lost their connection and has not been back, so may have typing that is not here. */
  away: z.array(z.string()),
  late: z.array(LateTyping),
  /** The comments whose suggestions were applied, each as of its `edits`, to the text `key`. */
  suggestions: z.array(z.object({ id: z.int(), edits: z.int(), key: z.string() })),
  /** The first comments of the threads that it was opened from. */
  threads: z.array(z.int()).optional(),
  /** It has been more private than its review, so its chat is its own. */
  hasOwnChat: z.literal(true).optional(),
  /** Who has changed its texts through the API, as agents do. Anyone in it can undo that. */
  undoable: z.array(z.string()).optional(),
  created: Time,
  updated: Time,
  /** Null while it is open. */
  ending: EditEnding.nullable(),
  /** Grows with every change, so that the newer of two copies can be recognised. */
  revision: z.int(),
});
export type SharedEdit = z.infer<typeof SharedEdit>;

/** An edit of a review is as private as the review, whose `projects` these are. */
export const editEvents = [
  event('edit.updated', {
    edit: SharedEdit,
    projects: z.array(Affected),
    holds: z.array(Affected).optional(),
  }),
  /** It is no longer stored. */
  event('edit.removed', { edit: z.string() }),
  /** A save asks other processes to store the typing that they have relayed. */
  event('edit.saving', { edit: z.string(), request: z.string() }),
] as const;
export const editLiveEvents = [event('edit.updated', { edit: SharedEdit })] as const;

const Path = z.string().min(1, 'Must not be empty.').max(4096);
const EditParams = z.object({ id: z.string().max(100) });
const Edits = z.object({ edits: z.array(SharedEdit) });

export const NewEdit = z.object({
  path: Path,
  review: blankable(Id),
  /** Starts a new file, and is refused if there is one. */
  create: blankable(Flag),
});
export type NewEdit = z.infer<typeof NewEdit>;

export const FilePatch = z.object({ key: Path, path: blankable(Path), deleted: blankable(Flag) });
export type FilePatch = z.infer<typeof FilePatch>;

export const SaveInput = z.object({
  action: anyCaseOf(SaveAction.options),
  description: blankable(MultilineText),
  /** For a review's next version: describes it, and is posted on the review. */
  comment: blankable(MultilineText),
  requestReview: blankable(Flag),
});
export type SaveInput = z.infer<typeof SaveInput>;

export const EditSaveInput = SaveInput.extend({
  /** The caller's Yjs snapshot, in base64. The save waits until the server has all of it. */
  snapshot: blankable(z.base64()),
  /** Moves the edit to this branch first. */
  branch: blankable(Path),
  /** The first comments of the review's threads to resolve, together with the new version. */
  resolves: listOf(Id).pipe(z.array(z.int()).max(500)).optional(),
});
export type EditSaveInput = z.infer<typeof EditSaveInput>;

export const Replacement = z.object({
  path: Path,
  /** Must stand in the file exactly once. Empty only for a file that is empty or new. */
  old: MultilineText,
  new: MultilineText,
});
export type Replacement = z.infer<typeof Replacement>;

/** An unresolved thread on one of an edit's files. */
export const ThreadInEdit = z.object({
  id: z.int(),
  key: z.string(),
  /** In the unsaved text. Null if it is about the whole file, or about code that is gone. */
  line: z.int().nullable(),
  /** The edit was opened from it, or changes its lines. */
  isDealtWith: z.boolean(),
});
export type ThreadInEdit = z.infer<typeof ThreadInEdit>;

const MAX_UPLOADED_FILES = 100;

export const UploadInput = SaveInput.omit({ comment: true }).extend({
  /** The depot path of a folder, or of a branch. */
  folder: Path,
  /** The commit at which the caller saw the folder. A file that has changed since is not replaced. */
  base: z.string(),
  files: z
    .array(z.object({ name: Path, attachment: Id }))
    .min(1, 'Choose a file.')
    .max(MAX_UPLOADED_FILES, `At most ${MAX_UPLOADED_FILES} files fit in one upload.`),
});
export type UploadInput = z.infer<typeof UploadInput>;

const FileParams = z.object({ path: listOf(z.string()) });

const FileRevision = blankable(
  z.preprocess(
    (value) => (typeof value === 'number' ? String(value) : value),
    z.string().regex(/^(#?head|(#|@|@=)?[1-9]\d{0,14})$/, 'Must be like 3, #3, @120 or @=120.'),
  ),
);

export const FileInput = SaveInput.extend({ content: z.string(), fileRevision: FileRevision });
export type FileInput = z.infer<typeof FileInput>;

export const FileInfo = z.object({
  fileName: z.string(),
  contentLink: z.string(),
  fileRevision: z.string(),
  contentType: z.string(),
  changeId: z.int(),
});
export type FileInfo = z.infer<typeof FileInfo>;

const resolveCopy = {
  summary: 'Open the conflict of a revert or a cherry-pick in the editor, or join its edit',
  internal: true,
  params: IdParams,
  body: z.object({ act: CopyAct, branch: Path }),
  reply: Edits,
} as const;

export const ChoiceInput = z.object({
  /** The edit's `base`, as the caller saw it. */
  base: z.string(),
  path: Path,
  side: MergeSide,
});
export type ChoiceInput = z.infer<typeof ChoiceInput>;

export const editCalls = {
  'POST /reviews/:id/resolve-update': {
    summary: "Open the conflict of a review's update in the editor, or join its edit",
    internal: true,
    params: IdParams,
    reply: Edits,
  },
  'POST /changes/:id/resolve-copy': resolveCopy,
  'POST /reviews/:id/resolve-copy': resolveCopy,
  'PUT /edits/:id/choice': {
    summary: 'Take one side of a conflict that is not in a text',
    internal: true,
    params: EditParams,
    body: ChoiceInput,
    reply: Edits,
  },
  'GET /edits': {
    summary: 'List the open edits, or the ended ones that hold unsaved typing, newest first',
    query: z.object({ ended: blankable(Flag) }),
    reply: Edits,
  },
  'POST /edits': {
    summary: 'Open a file for editing, or join the edit that has it',
    body: NewEdit,
    reply: Edits,
  },
  'GET /edits/:id': { summary: 'Read an edit', params: EditParams, reply: Edits },
  'DELETE /edits/:id': { summary: 'Discard an edit', params: EditParams, reply: Edits },
  'POST /edits/:id/restore': {
    summary: 'Restore a discarded edit',
    internal: true,
    params: EditParams,
    reply: Edits,
  },
  'POST /edits/:id/late': {
    summary: 'Open the typing that came too late for an edit, as a new edit',
    internal: true,
    params: EditParams,
    reply: Edits,
  },
  'DELETE /edits/:id/late': {
    summary: 'Dismiss the typing that came too late for an edit',
    internal: true,
    params: EditParams,
    reply: Edits,
  },
  'POST /edits/:id/suggestions': {
    summary: "Apply a comment's suggestion to the text of a review's edit",
    internal: true,
    params: EditParams,
    body: z.object({ comment: Id, edits: blankable(z.coerce.number().int().min(0)) }),
    reply: Edits,
  },
  'POST /comments/:id/fix': {
    summary: "Open a thread's file in its review's edit, and tell its line there",
    internal: true,
    params: IdParams,
    reply: Edits.extend({ key: z.string(), line: z.int().nullable() }),
  },
  'GET /edits/:id/threads': {
    summary: "List the unresolved threads on an edit's files",
    internal: true,
    params: EditParams,
    reply: z.object({ threads: z.array(ThreadInEdit) }),
  },
  'GET /edits/:id/paths': {
    summary: "List every file of an edit's base",
    internal: true,
    params: EditParams,
    reply: z.object({ paths: z.array(z.string()) }),
  },
  'GET /edits/:id/text': {
    summary: 'Read the unsaved text of a file of an edit',
    params: EditParams,
    query: z.object({ path: Path }),
    reply: z.object({ text: z.string() }),
  },
  'POST /edits/:id/text': {
    summary: 'Replace a passage of a file, which joins the edit if it is not in it',
    params: EditParams,
    body: Replacement,
    reply: Edits.extend({ line: z.int() }),
  },
  'POST /edits/:id/undo': {
    summary: 'Undo all the passages that someone has replaced, and keep what others typed',
    params: EditParams,
    body: z.object({ user: z.string().max(64) }),
    reply: Edits,
  },
  'POST /edits/:id/files': {
    summary: 'Bring a file into an edit, or create one there',
    params: EditParams,
    body: z.object({ path: Path }),
    reply: Edits,
  },
  'PATCH /edits/:id/files': {
    summary: 'Rename, delete or restore a file of an edit',
    params: EditParams,
    body: FilePatch,
    reply: Edits,
  },
  'DELETE /edits/:id/files': {
    summary: 'Take a file out of an edit, with what was typed in it',
    params: EditParams,
    query: z.object({ key: Path }),
    reply: Edits,
  },
  'POST /edits/:id/save': {
    summary: 'Shelve or submit an edit, merging it if its base has moved',
    params: EditParams,
    body: EditSaveInput,
    reply: Saved,
  },
  'POST /uploads': {
    summary: "Shelve or submit the caller's unused attachments as files of a folder",
    internal: true,
    body: UploadInput,
    reply: Saved,
  },
  'GET /files/*path': {
    summary: 'Describe a revision of a file, and link to its content',
    params: FileParams,
    query: z.object({ fileRevision: FileRevision }),
    reply: FileInfo,
  },
  'PUT /files/*path': {
    summary: 'Shelve or submit new content for a file, merging it with what came since it was read',
    params: FileParams,
    query: z.object({ fileRevision: FileRevision }),
    carriesText: true,
    body: FileInput,
    reply: FileInfo,
  },
} satisfies CallTable;
