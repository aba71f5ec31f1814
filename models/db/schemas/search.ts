import type { Comment, Topic } from '../../contracts/comments/comments.ts';
import type { Affected } from '../../contracts/people/projects.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { termsOf } from '../../rules/feeds/search-terms.ts';
import { collection, UNIQUE } from './collection.ts';
import { affected } from './teams.ts';

/** What the index knows of one review or comment. */
export interface SearchEntry {
  kind: 'review' | 'comment';
  id: number;
  topic: Topic;
  depot: string | null;
  /** Those of the review, so that `visibleTo` applies. */
  projects: Affected[];
  terms: string[];
}

export const BY_TERM = { kind: 1, terms: 1, id: -1 } as const;

export function reviewEntry({ id, depot, projects, description }: Review): SearchEntry {
  const terms = termsOf(description);
  return { kind: 'review', id, topic: `reviews/${id}`, depot, projects, terms };
}

export function commentEntry(comment: Comment, projects: Affected[]): SearchEntry {
  const { id, topic, depot, body } = comment;
  return { kind: 'comment', id, topic, depot, projects, terms: termsOf(body) };
}

export const searchSchemas = {
  searchEntries: collection<SearchEntry>(
    {
      kind: String,
      id: Number,
      topic: String,
      depot: String,
      projects: [affected],
      terms: [String],
    },
    [{ id: 1, kind: 1 }, UNIQUE],
    [BY_TERM],
    [{ topic: 1 }],
    [{ depot: 1 }],
  ),
};
