import type { Review } from '../../contracts/reviews/reviews.ts';
import type { ReviewCount } from '../../rules/reviews/review-counts.ts';
import { keysOf } from '../../rules/reviews/review-keys.ts';
import { runFields } from './automation.ts';
import { collection, type Derived, Mixed, part, SPARSE, UNIQUE } from './collection.ts';
import { affected } from './teams.ts';

const version = part({
  change: Number,
  user: String,
  time: Number,
  pending: Boolean,
  commit: String,
  base: String,
  digest: String,
  rebased: Boolean,
  difference: Number,
  complexity: Mixed,
  addChangeMode: String,
  via: String,
  hasMergedBase: Boolean,
  formerBranch: String,
  messageDigest: String,
  source: Number,
});

const participant = part({
  id: String,
  required: Mixed,
  vote: part({ value: Number, version: Number }),
  notificationsDisabled: Boolean,
});

export const BY_FACET = {
  created: { facets: 1, tab: 1, id: -1 },
  updated: { facets: 1, tab: 1, updated: -1, id: -1 },
} as const;

export const BY_GRAM = { grams: 1, tab: 1, id: -1 } as const;

const derived: Derived<Review> = {
  fields: ['tab', 'facets', 'grams'],
  sources: [
    ...['id', 'depot', 'branch', 'projects', 'state', 'pending'],
    ...['author', 'participants', 'description', 'versions'],
  ],
  of: keysOf,
};

const reviews = collection<Review>(
  {
    id: Number,
    depot: String,
    branch: String,
    source: part({ kind: String, name: String }),
    author: String,
    description: String,
    state: String,
    pending: Boolean,
    draft: Boolean,
    versions: [version],
    projects: [affected],
    mergeProjects: Mixed,
    participants: [participant],
    successors: Mixed,
    awaited: Mixed,
    approvals: [part({ user: String, version: Number })],
    objections: Mixed,
    turns: [part({ user: String, reason: String, by: String, since: Number })],
    stack: part({ id: String, position: Number }),
    parent: part({ id: Number, status: String }),
    drift: part({ files: [String], count: Number }),
    checked: part({ time: Number, head: String }),
    testRuns: [part(runFields)],
    testsFailing: Boolean,
    deployment: Mixed,
    commitWhenReady: String,
    commitCalledOff: Mixed,
    commitStatus: Mixed,
    comments: part({ open: Number, archived: Number, openTasks: Number }),
    created: Number,
    updated: Number,
    revision: Number,
    tab: String,
    facets: Mixed,
    grams: Mixed,
  },
  [{ id: 1 }, UNIQUE],
  [BY_FACET.created],
  [BY_FACET.updated],
  [BY_GRAM],
  [{ 'turns.user': 1 }],
  [{ 'versions.commit': 1 }],
  [{ depot: 1, branch: 1, tab: 1 }],
  [{ 'source.name': 1 }, SPARSE],
  [{ 'stack.id': 1 }, SPARSE],
  [{ 'parent.id': 1 }, SPARSE],
  [{ 'deployment.status': 1 }, SPARSE],
);

export const reviewSchemas = {
  reviews: { ...reviews, derived },

  reviewCounts: collection<ReviewCount>(
    {
      key: String,
      tab: String,
      depot: String,
      branch: String,
      projects: [affected],
      state: String,
      pending: Boolean,
      count: Number,
    },
    [{ key: 1 }, UNIQUE],
    [{ tab: 1, depot: 1 }],
    [{ 'projects.id': 1, tab: 1 }],
  ),
};
