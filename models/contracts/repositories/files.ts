import { z } from 'zod';
import { blankable, type CallTable, event, Flag, Time } from '../primitives.ts';
import { CodePage, Content, FileEntry } from './diffs.ts';

declare module '../rooms.ts' {
  interface Snapshots {
    /** Keyed by depot. `mark` differs whenever a branch or tag has moved, and says nothing more. */
    files: { mark: string };
    archive: { archive: ArchiveStatus };
  }
}

/** As much of a change as a table's cell needs. */
export const ChangeSummary = z.object({
  change: z.int(),
  commit: z.string(),
  /** An account id, or the name in the commit when `userExists` is false. */
  user: z.string(),
  userExists: z.boolean(),
  time: Time,
  title: z.string(),
});
export type ChangeSummary = z.infer<typeof ChangeSummary>;

export const Entry = z.object({
  name: z.string(),
  kind: z.enum(['depot', 'branch', 'folder', ...FileEntry.shape.kind.options]),
  size: z.int().nullable(),
  deleted: z.boolean(),
  modified: ChangeSummary.nullable(),
});
export type Entry = z.infer<typeof Entry>;

/** A path of a branch, or of a tag, which is written `@name` in its place. `path` is empty at the branch's root. */
export const Place = z.object({
  depot: z.string(),
  branch: z.string(),
  path: z.string(),
  commit: z.string(),
  /** The number of that commit. */
  change: z.int().nullable(),
  /** It is the latest commit of a branch, so it can be built on. */
  isHead: z.boolean(),
});
export type Place = z.infer<typeof Place>;

export const FolderPage = z.object({
  kind: z.literal('folder'),
  place: Place,
  deleted: z.boolean(),
  entries: z.array(Entry),
});
export type FolderPage = z.infer<typeof FolderPage>;

/** A deleted file comes with the content that it last had. A submodule has none. */
export const FilePage = z.object({
  kind: z.literal('file'),
  place: Place,
  deleted: z.boolean(),
  entry: FileEntry,
  content: Content.nullable(),
});
export type FilePage = z.infer<typeof FilePage>;

export const BrowsePage = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['depots', 'branches']), entries: z.array(Entry) }),
  FolderPage,
  FilePage,
]);
export type BrowsePage = z.infer<typeof BrowsePage>;

export const Revision = ChangeSummary.extend({
  rev: z.int(),
  action: z.enum(['add', 'edit', 'delete']),
  /** The one that `v` asks for. */
  selected: z.boolean(),
});
export type Revision = z.infer<typeof Revision>;

export const Annotation = z.object({
  /** Runs of lines from the first to the last, each with the change that wrote it. */
  runs: z.array(z.object({ change: z.int().nullable(), count: z.int() })),
  changes: z.array(ChangeSummary),
});
export type Annotation = z.infer<typeof Annotation>;

export const ArchiveStatus = z.object({
  digest: z.string(),
  /** `sync` gathers the files, and `compress` packs them. Null until a worker starts. */
  phase: z.enum(['sync', 'compress']).nullable(),
  /** A percentage of the phase. */
  progress: z.int(),
  success: z.boolean(),
  error: z.string().nullable(),
});
export type ArchiveStatus = z.infer<typeof ArchiveStatus>;

export const DepotPath = z
  .string()
  .max(4096)
  .refine((path) => !path.includes('\0'), 'Must not contain a NUL character.');

export const PathQuery = z.object({
  /** A depot, a branch of it, or a file or folder of that. The leading `//` may be left out. */
  path: blankable(DepotPath),
  /** `3` or `#3` is a revision, `@120` is as of a change, and `@=120` is in that change. */
  v: blankable(z.string()),
});
export type PathQuery = z.infer<typeof PathQuery>;

export const BrowseQuery = PathQuery.extend({
  showDeleted: blankable(Flag),
  /** Send a text that is larger than `files.max_size`, too. */
  large: blankable(Flag),
  encoding: blankable(CodePage),
});
export type BrowseQuery = z.infer<typeof BrowseQuery>;

export const DigestParams = z.object({ digest: z.string() });
export const NewShortLink = z.object({ uri: z.string().trim().min(1).max(8192) });

const archiveUpdated = event('archive.updated', { archive: ArchiveStatus });
const Archives = z.object({ archive: ArchiveStatus });

export const fileEvents = [
  archiveUpdated,
  /** A tag has changed, or a branch is gone. `branches.moved` tells of neither. */
  event('pointers.changed', { depot: z.string() }),
] as const;
export const fileLiveEvents = [
  archiveUpdated,
  event('files.changed', { mark: z.string() }),
] as const;

export const fileCalls = {
  'GET /browse': {
    summary: 'List the depots, the branches of one or a folder, or read a file',
    query: BrowseQuery,
    reply: z.object({ page: BrowsePage }),
  },
  'GET /readme': {
    summary: "Read a folder's README",
    query: PathQuery,
    reply: z.object({ readme: z.object({ place: Place, text: z.string() }).nullable() }),
  },
  'GET /revisions': {
    summary: "List a file's revisions, newest first",
    query: PathQuery,
    reply: z.object({ revisions: z.array(Revision) }),
  },
  'GET /annotations': {
    summary: 'Tell which change wrote each line of a file',
    query: PathQuery,
    reply: Annotation,
  },
  'GET /paths': {
    summary: 'List every file of the branch that a path is on',
    query: PathQuery,
    reply: z.object({ paths: z.array(z.string()) }),
  },
  'GET /archives': {
    summary: 'Find the zip archive of a folder, and start making it if there is none',
    query: PathQuery,
    reply: Archives,
  },
  'GET /archives/:digest': {
    summary: 'Tell how far an archive is',
    params: DigestParams,
    reply: Archives,
  },
  'GET /archives/:digest/contents': {
    summary: 'Download a finished archive',
    params: DigestParams,
    reply: z.file(),
  },
  'POST /links': {
    summary: 'Shorten an address of this site',
    body: NewShortLink,
    reply: z.object({ uri: z.string() }),
  },
} satisfies CallTable;
