import type { SavedDraft } from '../../contracts/comments/drafts.ts';
import { collection, Mixed, part, UNIQUE } from './collection.ts';

export const draftSchemas = {
  // Apart from the comments, so that no query or count of those can meet one.
  drafts: collection<SavedDraft>(
    {
      id: String,
      topic: String,
      depot: String,
      user: String,
      order: Number,
      body: String,
      context: Mixed,
      taskState: String,
      attachments: [Number],
      attachmentDetails: [part({ id: Number, name: String, size: Number })],
      edits: Number,
    },
    [{ id: 1 }, UNIQUE],
    [{ topic: 1, user: 1, order: 1 }, UNIQUE],
  ),
};
