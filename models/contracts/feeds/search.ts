import { z } from 'zod';
import { blankable, type CallTable, Id } from '../primitives.ts';
import { Review } from '../reviews/reviews.ts';

export const ResultKind = z.enum([
  'review',
  'change',
  'commit',
  'job',
  'project',
  'user',
  'group',
  'file',
  'comment',
]);
export type ResultKind = z.infer<typeof ResultKind>;

export const SearchResult = z.object({
  kind: ResultKind,
  /** A number, a name, a commit's id, or a file's depot path. */
  id: z.string(),
  /** Its page, from the path on. */
  url: z.string(),
  title: z.string(),
  /** More of its text, or where it is. */
  detail: z.string(),
  /** Who wrote a review or a comment. */
  user: z.string().optional(),
  /** A change's commit. */
  commit: z.string().optional(),
  review: Review.pick({ state: true, pending: true, draft: true }).optional(),
});
export type SearchResult = z.infer<typeof SearchResult>;

export const SearchQuery = z.object({
  q: z.string().max(200),
  /** How many of each kind. */
  max: blankable(Id.refine((max) => max <= 50, 'Must be at most 50.')),
});
export type SearchQuery = z.infer<typeof SearchQuery>;

export const SearchReply = z.object({
  results: z.array(SearchResult),
  /** Every word is so common that older reviews or comments were left unread. */
  partial: z.boolean(),
});
export type SearchReply = z.infer<typeof SearchReply>;

export const searchCalls = {
  'GET /search': {
    summary: 'Find reviews, commits, comments, jobs, files, projects, people and groups',
    query: SearchQuery,
    reply: SearchReply,
  },
} satisfies CallTable;
