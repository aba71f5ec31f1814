import { z } from 'zod';
import { type CallTable, Flag, Id, IdParams } from '../primitives.ts';

export const TimeDisplay = z.enum(['Timeago', 'Timestamp']);
export type TimeDisplay = z.infer<typeof TimeDisplay>;

/** How someone likes diffs and times shown. */
export const Preferences = z.object({
  show_comments_in_files: z.boolean(),
  show_findings_in_files: z.boolean(),
  view_diffs_side_by_side: z.boolean(),
  show_space_and_new_line_characters: z.boolean(),
  ignore_whitespace: z.boolean(),
  hide_formatting: z.boolean(),
  show_full_context: z.boolean(),
  show_rich_diffs: z.boolean(),
  time_display: TimeDisplay,
});
export type Preferences = z.infer<typeof Preferences>;
export type DiffOption = Exclude<keyof Preferences, 'time_display'>;

/** Someone has read a file as it was in one version. */
export const ReadMark = z.object({
  review: z.int(),
  user: z.string(),
  depotFile: z.string(),
  version: z.int(),
  /** The file's two digests in that version. The mark holds wherever the file has the same. */
  digest: z.string().nullable(),
  changeDigest: z.string(),
});
export type ReadMark = z.infer<typeof ReadMark>;

export const FileReaders = ReadMark.pick({ review: true, depotFile: true }).extend({
  readBy: z.record(z.string(), ReadMark.pick({ version: true, digest: true, changeDigest: true })),
});
export type FileReaders = z.infer<typeof FileReaders>;

export const MarkInput = z.object({
  version: Id,
  path: z.string(),
  /** For the commit message, which can change within a version: that of the text that was read. */
  digest: z.string().max(64).optional(),
});
export type MarkInput = z.infer<typeof MarkInput>;

const OwnPreferences = z.object({ preferences: Preferences });
const marking = {
  params: IdParams,
  body: MarkInput,
  reply: z.object({ files: z.array(FileReaders) }),
};

export const readingCalls = {
  'GET /preferences': { summary: 'Get your preferences', reply: OwnPreferences },
  'GET /users/:id/preferences': {
    summary: "Get a user's preferences",
    params: z.object({ id: z.string() }),
    reply: OwnPreferences,
  },
  'PATCH /preferences': {
    summary: 'Change some of your preferences',
    body: z.object({
      show_comments_in_files: Flag.optional(),
      show_findings_in_files: Flag.optional(),
      view_diffs_side_by_side: Flag.optional(),
      show_space_and_new_line_characters: Flag.optional(),
      ignore_whitespace: Flag.optional(),
      hide_formatting: Flag.optional(),
      show_full_context: Flag.optional(),
      show_rich_diffs: Flag.optional(),
      time_display: TimeDisplay.optional(),
    }),
    reply: OwnPreferences,
  },
  'GET /reviews/:id/files/readby': {
    summary: "List who has read which of a review's files",
    params: IdParams,
    reply: z.object({ filesInfo: z.array(FileReaders) }),
  },
  'POST /reviews/:id/files/read': { summary: 'Mark a file as read', ...marking },
  'POST /reviews/:id/files/unread': { summary: 'Mark a file as unread', ...marking },
} satisfies CallTable;
