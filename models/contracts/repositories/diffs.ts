import { z } from 'zod';
import { blankable, type CallTable, Flag, forSwarm, Id } from '../primitives.ts';
import { DepotParams } from './depots.ts';
import { CODE_PAGES, UNICODE_ENCODINGS } from './encodings.ts';

/** Lines of a file: zero-based, end excluded. */
export const Range = z.object({ start: z.int(), end: z.int() });
export type Range = z.infer<typeof Range>;

/** The lines `before` were replaced by the lines `after`. Either range may be empty. */
export const Edit = z.object({ before: Range, after: Range });
export type Edit = z.infer<typeof Edit>;

/** One side of a changed file. `id` names its content within the depot. */
export const FileEntry = z.object({
  id: z.string(),
  kind: z.enum(['file', 'executable', 'symlink', 'submodule']),
});
export type FileEntry = z.infer<typeof FileEntry>;

export const FileAction = z.enum(['add', 'edit', 'delete', 'move']);
export type FileAction = z.infer<typeof FileAction>;

export const Encoding = z.enum([...UNICODE_ENCODINGS, ...CODE_PAGES]);
export type Encoding = z.infer<typeof Encoding>;

/** Used for a text that is not Unicode, in place of the code page that it seems to be in. */
export const CodePage = z.enum(CODE_PAGES);
export type CodePage = z.infer<typeof CodePage>;

export const FileView = z.object({
  depotFile: z.string(),
  /** The same file's path from the root of its branch. */
  path: z.string(),
  /** Names the file in a page's hash: the MD5 of `depotFile`, as in a comment's context. */
  anchor: z.string(),
  action: FileAction,
  fromFile: z.string().optional(),
  fromPath: z.string().optional(),
  type: z.enum(['text', 'binary', 'symlink', 'submodule']),
  /** What `linguist-generated` in the left side's `.gitattributes` says, if anything. */
  generated: z.boolean().optional(),
  /** The left side's `.gitattributes` has `-diff` or `binary` for it. */
  markedBinary: z.literal(true).optional(),
  /** What the left side's `.gitattributes` names for it. */
  encoding: CodePage.optional(),
  digest: z.string().nullable(),
  /**
   * In a review: a hash of what the later version does to the file. A read mark stores both
   * digests.
   */
  changeDigest: z.string().optional(),
  added: z.int(),
  removed: z.int(),
  left: FileEntry.nullable(),
  right: FileEntry.nullable(),
  /** Between two versions whose bases differ in this file: its content in each, if it has one. */
  leftBase: z.string().optional(),
  rightBase: z.string().optional(),
  /** Between two versions: `left` is the later one's base, since the earlier one hides a change. */
  againstBase: z.literal(true).optional(),
  rev: forSwarm(z.string()),
  fileSize: forSwarm(z.string().nullable()),
  diffFrom: forSwarm(z.string()),
  diffTo: forSwarm(z.string()),
});
export type FileView = z.infer<typeof FileView>;

export const FileList = z.object({
  root: z.string(),
  /** The list was cut at `max`. */
  limited: z.boolean(),
  files: z.array(FileView),
});
export type FileList = z.infer<typeof FileList>;

export const FileListQuery = z.object({ max: blankable(Id) });

/** Set where the content is a Git LFS object. A pointer whose object is missing is plain text. */
const InLfs = z.literal(true).optional();

export const TextContent = z.object({
  format: z.literal('text'),
  size: z.int(),
  encoding: Encoding,
  bom: z.boolean(),
  /** Decoded, without the BOM. */
  text: z.string(),
  lfs: InLfs,
});
export type TextContent = z.infer<typeof TextContent>;

export const Content = z.discriminatedUnion('format', [
  TextContent,
  z.object({ format: z.enum(['binary', 'tooLarge']), size: z.int(), lfs: InLfs }),
]);
export type Content = z.infer<typeof Content>;

/**
 * Changes that the later of two versions makes to its base, and that their two texts do not show.
 */
export const Undone = z.object({
  /** Lines of its base that it removes. They start at `base`, and stood above the right side's `at`. */
  removed: z.array(z.object({ base: z.int(), at: z.int(), lines: z.array(z.string()) })),
  /** Lines of the right side that it adds to its base, and that the left side has too. Zero-based. */
  added: z.array(z.int()),
});
export type Undone = z.infer<typeof Undone>;

export const FileDiff = z.object({
  left: Content.nullable(),
  right: Content.nullable(),
  /** In file order. Empty unless every side is text. */
  edits: z.array(Edit),
  /** The indexes of the edits that a rebase brought in. Only where the bases were named. */
  rebased: z.array(z.int()).optional(),
  undone: Undone.optional(),
  /** The indexes of the edits that change only formatting. Only with `formattingOf`. */
  reformatted: z.array(z.int()).optional(),
  /** Why edits that may be formatting could not be judged. */
  formattingKept: z.enum(['language', 'syntax', 'size', 'time']).optional(),
});
export type FileDiff = z.infer<typeof FileDiff>;

const ContentId = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, 'Must be a content id.');

export const DiffQuery = z.object({
  left: blankable(ContentId),
  right: blankable(ContentId),
  ignoreWs: blankable(Flag),
  encoding: blankable(CodePage),
  /** The file's name, which tells its language. Asks which edits change only formatting. */
  formattingOf: blankable(z.string().max(1000)),
  /** Between two versions: the file's content in the base of each, if it has one. */
  leftBase: blankable(ContentId),
  rightBase: blankable(ContentId),
});
export type DiffQuery = z.infer<typeof DiffQuery>;

const ContentIds = z.preprocess(
  (value) => (typeof value === 'string' ? value.split(',') : value),
  z.array(ContentId).max(100),
);

export const diffCalls = {
  'GET /depots/:name/diff': {
    summary: 'Compare two contents, named by the ids in a list of files',
    params: DepotParams,
    query: DiffQuery,
    reply: z.object({ diff: FileDiff }),
  },
  'GET /depots/:name/matches': {
    summary: 'Tell which of up to 100 contents may hold a text, in any letter case',
    params: DepotParams,
    query: z.object({
      ids: blankable(ContentIds),
      text: blankable(z.string().max(200)),
      encoding: blankable(CodePage),
    }),
    reply: z.object({ ids: z.array(z.string()) }),
  },
  'GET /depots/:name/contents/:id': {
    summary: "Download a content's bytes",
    params: DepotParams.extend({ id: ContentId }),
    query: z.object({ filename: blankable(z.string()) }),
    reply: z.file(),
  },
} satisfies CallTable;
