import { z } from 'zod';
import { type CallTable, event, lineOfUpTo, Nothing } from '../primitives.ts';
import { ReviewTab } from './reviews.ts';

/** A filtered list of reviews that someone has named. */
export const SavedView = z.object({
  id: z.string(),
  name: lineOfUpTo(60),
  /** The list's query string, without its question mark. */
  search: z.string().max(2000),
  tab: ReviewTab,
});
export type SavedView = z.infer<typeof SavedView>;

export const OwnViews = z.object({ user: z.string(), views: z.array(SavedView) });

declare module '../rooms.ts' {
  interface Snapshots {
    /** One user's, oldest first. */
    views: { views: SavedView[] };
  }
}

export const viewEvents = [event('views.changed', OwnViews.shape)] as const;

const params = SavedView.pick({ id: true });

export const viewCalls = {
  'POST /views': {
    summary: 'Save a filtered list of reviews under a name',
    internal: true,
    body: SavedView.omit({ id: true }),
    reply: z.object({ view: SavedView }),
  },
  'PATCH /views/:id': {
    summary: 'Rename a saved view',
    internal: true,
    params,
    body: SavedView.pick({ name: true }),
    reply: Nothing,
  },
  'DELETE /views/:id': { summary: 'Delete a saved view', internal: true, params, reply: Nothing },
} satisfies CallTable;
