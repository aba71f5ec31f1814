import type { Comment } from '../../contracts/comments/comments.ts';
import type { ReadMark } from '../../contracts/reviews/reading.ts';
import type { AttachmentRecord } from '../records.ts';
import { collection, Mixed, part, UNIQUE } from './collection.ts';

export const commentSchemas = {
  comments: collection<Comment>(
    {
      id: Number,
      topic: String,
      depot: String,
      user: String,
      body: String,
      context: Mixed,
      taskState: String,
      flags: [String],
      likes: [String],
      readBy: [String],
      attachments: [Number],
      attachmentDetails: [part({ id: Number, name: String, size: Number })],
      time: Number,
      updated: Number,
      edited: Number,
      edits: Number,
      erased: String,
      appliedIn: Number,
      revision: Number,
    },
    [{ id: 1 }, UNIQUE],
    [{ topic: 1, id: 1 }],
    [{ user: 1, topic: 1 }],
  ),

  attachments: collection<AttachmentRecord>(
    { id: Number, name: String, size: Number, user: String, comment: Number, looseSince: Number },
    [{ id: 1 }, UNIQUE],
    [{ comment: 1 }],
    [{ looseSince: 1 }],
  ),

  readMarks: collection<Omit<ReadMark, 'changeDigest'>>(
    { review: Number, user: String, depotFile: String, version: Number, digest: String },
    [{ review: 1, depotFile: 1, user: 1 }, UNIQUE],
  ),
};
