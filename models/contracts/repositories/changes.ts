import { z } from 'zod';
import { Affected } from '../people/projects.ts';
import {
  anyCaseOf,
  blankable,
  type CallTable,
  Flag,
  IdParams,
  Paging,
  Time,
} from '../primitives.ts';
import { DepotParams } from './depots.ts';
import { FileList, FileListQuery } from './diffs.ts';

export const Change = z.object({
  id: z.int(),
  depot: z.string(),
  /** The branch it first reached or, while pending, the one it is meant for. */
  branch: z.string(),
  status: z.enum(['pending', 'submitted']),
  commit: z.string(),
  /** What its files are compared with. Null for the first commit of a history. */
  base: z.string().nullable(),
  /** It has several merge bases, and `base` is a commit that Waggle merged from them. */
  hasMergedBase: z.literal(true).optional(),
  description: z.string(),
  authorName: z.string(),
  authorEmail: z.string(),
  /**
   * Its owner, where the author's address does not decide that. A shelved change is its shelver's.
   */
  shelvedBy: z.string().nullable(),
  time: Time,
  review: z.int().nullable(),
  /** The private projects that hold it while it is pending and in no review. */
  holds: z.array(Affected).optional(),
  /** It was written elsewhere, so a `#12` in its description is another system's number. */
  imported: z.literal(true).optional(),
  /** It was discarded, or its review committed with clean-up, so it is not listed as pending. */
  cleanedUp: z.literal(true).optional(),
  /**
   * What matches a later push to a pending change: its commit ids, its Change-Id trailers, and the
   * branch that it was taken from, if any.
   */
  lineage: z.array(z.string()),
});
export type Change = z.infer<typeof Change>;

export const ChangeView = Change.omit({
  authorName: true,
  authorEmail: true,
  shelvedBy: true,
  lineage: true,
  holds: true,
}).extend({
  /** An account id, or the name in the commit when `userExists` is false. */
  user: z.string(),
  /** Only for one change by itself: the account whose SSH key signed it, if that is its committer's. */
  verifiedAs: z.string().optional(),
  userExists: z.boolean(),
});
export type ChangeView = z.infer<typeof ChangeView>;

/** A term of a range that names a tag, and also reads as a number or a date. */
const Ambiguity = z.object({ term: z.string(), takenAs: z.enum(['tag', 'number', 'date']) });
export type Ambiguity = z.infer<typeof Ambiguity>;

export const ChangeFilter = Paging.extend({
  /** A depot, a branch of it, or a file or folder of that. The leading `//` may be left out. */
  path: blankable(
    z
      .string()
      .max(4096)
      .refine((path) => !path.includes('\0'), 'Must not contain a NUL character.'),
  ),
  /** Only those that touch one of this project's branches. */
  project: blankable(z.string()),
  /** An account id, or the author's name in a commit. */
  user: blankable(z.string()),
  range: blankable(z.string()),
  /** Submitted, unless given. */
  status: blankable(anyCaseOf(Change.shape.status.options)),
});
export type ChangeFilter = z.infer<typeof ChangeFilter>;

/** A branch or a tag. `@` before a name asks for the tag, where a branch has that name too. */
export const Side = z.object({
  kind: z.enum(['branch', 'tag']),
  name: z.string(),
  commit: z.string(),
});
export type Side = z.infer<typeof Side>;

/** A side that is left out is the default branch. */
export const ComparisonQuery = FileListQuery.extend({
  base: blankable(z.string()),
  head: blankable(z.string()),
});
export type ComparisonQuery = z.infer<typeof ComparisonQuery>;

/** What `head` has done since it parted from `base`. */
export const Comparison = FileList.extend({
  base: Side,
  head: Side,
  /** Null if they share no history. Their files are then compared directly. */
  ancestor: z.string().nullable(),
  /** How many commits only `head` has. */
  count: z.int(),
  /** The newest of those. A commit that is on no branch has no number, and is left out. */
  changes: z.array(ChangeView),
});
export type Comparison = z.infer<typeof Comparison>;

export const changeCalls = {
  'GET /depots/:name/tags': {
    summary: "List a depot's tags",
    params: DepotParams,
    reply: z.object({ tags: z.array(Side.omit({ kind: true })) }),
  },
  'GET /changes': {
    summary: 'List the changes under a path, newest first',
    query: ChangeFilter,
    reply: z.object({
      changes: z.array(ChangeView),
      lastSeen: z.int().nullable(),
      /** The path lies inside a submodule, whose history is in another repository. */
      remote: z.boolean(),
      ambiguities: z.array(Ambiguity).optional(),
    }),
  },
  'GET /changes/:id': {
    summary: 'Get a change',
    params: IdParams,
    reply: z.object({ changes: z.array(ChangeView) }),
  },
  'PUT /changes/:id/discarded': {
    summary: 'Discard a shelved change, or restore it',
    internal: true,
    params: IdParams,
    body: z.object({ discarded: Flag }),
    reply: z.object({ changes: z.array(ChangeView) }),
  },
  'GET /changes/:id/files': {
    summary: "List a change's files",
    params: IdParams,
    query: FileListQuery,
    reply: FileList,
  },
} satisfies CallTable;
