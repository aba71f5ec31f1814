import { z } from 'zod';
import { blankable, type CallTable, commaListOf, Id, IdParams } from '../primitives.ts';
import { COMMIT_PREFIX, MAX_IDS_AT_ONCE } from '../repositories/commit-ids.ts';
import { Edit, FileDiff, FileList, FileView } from '../repositories/diffs.ts';

export const ReviewCommit = z.object({
  commit: z.string(),
  /** The name, as the depot's mail map has it. */
  author: z.string(),
  authorEmail: z.string(),
  /** The account whose SSH key signed it, if that is its committer's. */
  verifiedAs: z.string().optional(),
  message: z.string(),
});
export type ReviewCommit = z.infer<typeof ReviewCommit>;

export const CommitList = z.object({
  commits: z.array(ReviewCommit),
  /** The paths that a commit changes and a later one puts back, so that the diff lacks them. */
  undonePaths: z.array(z.string()),
});
export type CommitList = z.infer<typeof CommitList>;

/** How the lines of a commit's file lead to those in its version's diff. Null where none do. */
export const LineMap = z.object({
  depotFile: z.string(),
  /** The file's depot path in the version. */
  inVersion: z.string(),
  /** From the commit's parent to the version's base. */
  left: z.array(Edit).nullable(),
  /** From the commit to the version. */
  right: z.array(Edit).nullable(),
});
export type LineMap = z.infer<typeof LineMap>;

/** A file that the version's diff lacks has no line map. */
export const CommitFiles = FileList.extend({ lineMaps: z.array(LineMap) });
export type CommitFiles = z.infer<typeof CommitFiles>;

/** A commit message as a file. It is in no tree, so its diff comes with it. */
export const MessageFile = z.object({
  file: FileView,
  diff: FileDiff,
  /** That of the earlier version's message, between two versions. */
  leftDigest: z.string().nullable(),
});
export type MessageFile = z.infer<typeof MessageFile>;

export const MessageQuery = z.object({
  from: blankable(Id),
  to: blankable(Id),
  commit: blankable(z.string()),
});
export type MessageQuery = z.infer<typeof MessageQuery>;

/** Where a commit is shown: in a version of a review, or else as a change. */
export const FoundCommit = z.object({
  commit: z.string(),
  depot: z.string(),
  branch: z.string(),
  title: z.string(),
  change: z.int(),
  review: z.object({ id: z.int(), version: z.int() }).nullable(),
  /** Its page, from the path on. */
  url: z.string(),
});
export type FoundCommit = z.infer<typeof FoundCommit>;

const CommitPrefix = z.string().regex(COMMIT_PREFIX, 'A commit id has 7 to 64 hex digits.');

export const commitCalls = {
  'GET /commits': {
    summary: 'Find the commits whose ids start with any of these',
    internal: true,
    query: z.object({
      ids: commaListOf(CommitPrefix).refine(
        (ids) => ids.length <= MAX_IDS_AT_ONCE,
        `At most ${MAX_IDS_AT_ONCE} fit.`,
      ),
    }),
    reply: z.object({ commits: z.array(FoundCommit) }),
  },
  'GET /reviews/:id/message': {
    summary:
      'Get the message that a version would be committed with, or that of one of its commits',
    internal: true,
    params: IdParams,
    query: MessageQuery,
    reply: MessageFile,
  },
  'GET /reviews/:id/commits': {
    summary: 'List the commits of a version, oldest first',
    params: IdParams,
    query: z.object({ version: blankable(Id) }),
    reply: CommitList,
  },
  'GET /reviews/:id/commits/:commit/files': {
    summary: 'List the files that one commit of a version changes',
    internal: true,
    params: IdParams.extend({ commit: z.string() }),
    query: z.object({ version: blankable(Id) }),
    reply: CommitFiles,
  },
} satisfies CallTable;
