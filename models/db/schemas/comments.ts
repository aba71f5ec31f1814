import { z } from 'zod';
import { Attachment } from '../../contracts/attached-files.ts';
import { Comment } from '../../contracts/comments/comments.ts';
import { SavedDraft } from '../../contracts/comments/drafts.ts';
import { Tour } from '../../contracts/comments/tours.ts';
import { Time } from '../../contracts/primitives.ts';
import { collection, hotCollection, SPARSE, UNIQUE } from './collection.ts';

const AttachmentRecord = Attachment.extend({
  /** Who uploaded it. Null once it only waits to be deleted. */
  user: z.string().nullable(),
  /** The comment that has it, or had it before an edit. */
  comment: z.int().nullable(),
  /** The review whose description has it, or had it. */
  review: z.int().optional(),
  /** Since when no comment or description has it. Null while one does. */
  looseSince: Time.nullable(),
});
export type AttachmentRecord = z.infer<typeof AttachmentRecord>;

export const commentSchemas = {
  comments: hotCollection(
    Comment,
    [{ id: 1 }, UNIQUE],
    [{ topic: 1, id: 1 }],
    [{ user: 1, topic: 1 }],
    [{ assignee: 1 }, SPARSE],
  ),

  // Drafts have their own collection, so that no query or count of comments can include one.
  drafts: collection(SavedDraft, [{ id: 1 }, UNIQUE], [{ topic: 1, user: 1, order: 1 }, UNIQUE]),

  tours: collection(Tour, [{ review: 1 }, UNIQUE]),

  attachments: collection(
    AttachmentRecord,
    [{ id: 1 }, UNIQUE],
    [{ comment: 1 }],
    [{ review: 1 }, SPARSE],
    [{ looseSince: 1 }],
  ),
};
