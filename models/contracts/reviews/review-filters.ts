import { z } from 'zod';
import { TestStatus } from '../automation/test-runs.ts';
import {
  anyCaseOf,
  blankable,
  commaListOf,
  Flag,
  Id,
  integerFrom,
  listOf,
  Paging,
} from '../primitives.ts';
import { ReviewState, ReviewTab } from './reviews.ts';

/** A state, or one half of the approved reviews: those that are not committed yet, or are. */
export const StateFilter = z.enum([
  ...ReviewState.options,
  'approved:isPending',
  'approved:notPending',
]);
export type StateFilter = z.infer<typeof StateFilter>;

export const KeywordField = z.enum([
  'id',
  'changes',
  'author',
  'participants',
  'description',
  'projects',
  'groups',
  'state',
  'testStatus',
  'pending',
  'hasReviewer',
  'updated',
]);
export type KeywordField = z.infer<typeof KeywordField>;

export const ReviewOrder = z.enum(['created', 'updated']);
export type ReviewOrder = z.infer<typeof ReviewOrder>;

const AnyOf = blankable(listOf(z.string()));

/** A review must meet every criterion that is given, and any one value of a list. */
export const ReviewCriteria = z.object({
  tab: blankable(ReviewTab),
  state: blankable(listOf(anyCaseOf(StateFilter.options))),
  author: AnyOf,
  /** Takes part in it, by name or through a group, without being its author. */
  participants: AnyOf,
  authorparticipants: AnyOf,
  /** Each is `<project>` or `<project>:<branch>`. */
  project: AnyOf,
  label: blankable(commaListOf(z.string())),
  is: blankable(listOf(anyCaseOf(['draft', 'ready']))),
  tests: blankable(listOf(anyCaseOf(TestStatus.options))),
  /** A file or folder that the latest version changes, from the repository's root. */
  path: blankable(listOf(z.string().max(1000))),
  depot: blankable(z.string()),
  branch: blankable(z.string()),
  /** The caller's own vote. `none` is for a review that they take part in. */
  hasVoted: blankable(anyCaseOf(['up', 'down', 'none'])),
  keywords: blankable(z.string().max(200)),
  keywordsFields: blankable(listOf(anyCaseOf(KeywordField.options))),
});
export type ReviewCriteria = z.infer<typeof ReviewCriteria>;

export const Day = z.iso.date('Must be a date such as 2026-01-31.');

export const ReviewFilter = Paging.extend(ReviewCriteria.shape).extend({
  ids: blankable(commaListOf(Id)),
  /** Only reviews that hold one of these changes. */
  change: blankable(commaListOf(Id)),
  hasReviewers: blankable(Flag),
  /** Only reviews whose tests have all passed or, if false, have ended with a failure. */
  passesTests: blankable(Flag),
  /** Only reviews last updated before this day began, in UTC. */
  notUpdatedSince: blankable(Day),
  /** Only reviews that the caller has commented on. */
  myComments: blankable(Flag),
  resultOrder: blankable(anyCaseOf(ReviewOrder.options)),
  /** With `after`, in the updated order: the `lastSorted` of the page before. */
  afterSorted: blankable(integerFrom(0)),
  /** Only reviews updated in the 24 hours before this time. */
  afterUpdated: blankable(integerFrom(0)),
  /** Lets `totalCount` stop here, where it would have to be counted review by review. */
  maxCount: blankable(integerFrom(0)),
});
export type ReviewFilter = z.infer<typeof ReviewFilter>;
