import { z } from 'zod';
import { Fix } from '../../contracts/jobs/jobs.ts';
import { Ask } from '../../contracts/reviews/invites.ts';
import { Preferences, ReadMark } from '../../contracts/reviews/reading.ts';
import { Review, ReviewTab } from '../../contracts/reviews/reviews.ts';
import { OwnViews } from '../../contracts/reviews/views.ts';
import { KEY_SOURCES, keysOf } from '../../rules/reviews/review-keys.ts';
import { collection, type Derived, hotCollection, SPARSE, UNIQUE } from './collection.ts';

/** How many reviews there are of one kind. A filter on these fields fits reviews and counts alike. */
const ReviewCount = Review.pick({
  depot: true,
  branch: true,
  projects: true,
  state: true,
  pending: true,
}).extend({ key: z.string(), tab: ReviewTab, count: z.int() });
export type ReviewCount = z.infer<typeof ReviewCount>;

const PreferencesRecord = z.object({
  /** The user's id. */
  id: z.string(),
  /** Only what they chose, so that the rest follows the defaults. */
  chosen: Preferences.partial(),
});

/** The member of a group who was last assigned a review. */
const Assignment = z.object({ group: z.string(), user: z.string() });

/** The description that a version arrived with or, with `isLast`, had when the next one came. */
const FormerDescription = z.object({
  review: z.int(),
  version: z.int(),
  isLast: z.boolean(),
  text: z.string(),
});

/** What an agent has been shown of a review. `reader` is its token, or else its account. */
const ShownVersions = z.object({
  review: z.int(),
  reader: z.string(),
  /** The versions whose line numbers it may go by, under the hash of each file's path. */
  files: z.record(z.string(), z.array(z.int())).optional(),
  /** The files whose last diff had an earlier version for its old text. */
  compared: z.record(z.string(), z.boolean()).optional(),
  /** The latest version that it was told of. */
  version: z.int().optional(),
  expires: z.date(),
});

export const BY_FACET = {
  created: { facets: 1, tab: 1, id: -1 },
  updated: { facets: 1, tab: 1, updated: -1, id: -1 },
} as const;

export const BY_GRAM = { grams: 1, tab: 1, id: -1 } as const;

const derived: Derived<Review> = {
  fields: ['tab', 'facets', 'grams'],
  sources: KEY_SOURCES,
  of: keysOf,
};

const reviews = hotCollection(
  Review,
  [{ id: 1 }, UNIQUE],
  [BY_FACET.created],
  [BY_FACET.updated],
  [BY_GRAM],
  [{ 'turns.user': 1 }],
  [{ 'versions.commit': 1 }],
  [{ 'versions.mergedParents': 1 }, SPARSE],
  [{ depot: 1, branch: 1, tab: 1 }],
  [{ 'source.name': 1 }, SPARSE],
  [{ 'stack.id': 1 }, SPARSE],
  [{ 'parent.id': 1 }, SPARSE],
  [{ 'deployment.status': 1 }, SPARSE],
);

export const reviewSchemas = {
  reviews: { ...reviews, derived },

  reviewCounts: hotCollection(
    ReviewCount,
    [{ key: 1 }, UNIQUE],
    [{ tab: 1, depot: 1 }],
    [{ 'projects.id': 1, tab: 1 }],
  ),

  readMarks: collection(ReadMark.omit({ changeDigest: true }), [
    { review: 1, depotFile: 1, user: 1 },
    UNIQUE,
  ]),

  formerDescriptions: collection(FormerDescription, [{ review: 1, version: 1, isLast: 1 }, UNIQUE]),

  preferences: collection(PreferencesRecord, [{ id: 1 }, UNIQUE]),

  savedViews: collection(OwnViews, [{ user: 1 }, UNIQUE]),

  asks: collection(
    Ask.extend({ expires: z.date() }),
    [{ review: 1, to: 1, from: 1 }, UNIQUE],
    [{ to: 1 }],
    [{ from: 1 }],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  shownVersions: collection(
    ShownVersions,
    [{ review: 1, reader: 1 }, UNIQUE],
    [{ expires: 1 }, { expireAfterSeconds: 0 }],
  ),

  assignments: collection(Assignment, [{ group: 1 }, UNIQUE]),

  fixes: collection(Fix, [{ change: 1, job: 1 }, UNIQUE], [{ job: 1 }]),
};
