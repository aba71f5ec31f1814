import type { Filter } from 'mongodb';
import type { TestStatus } from '../../../../../models/contracts/automation/test-runs.ts';
import type {
  KeywordField,
  ReviewCriteria,
  ReviewFilter,
  StateFilter,
} from '../../../../../models/contracts/reviews/review-filters.ts';
import type { Review } from '../../../../../models/contracts/reviews/reviews.ts';
import { asPrincipal } from '../../../../../models/rules/people/principals.ts';
import {
  parsePlace,
  type SearchWord,
  searchWords,
  USUAL_KEYWORD_FIELDS,
  VOTE_VALUES,
} from '../../../../../models/rules/reviews/review-filter.ts';
import { knowsProject } from '../../../../access/visibility.ts';
import type { Actor } from '../../../../core/context.ts';
import { IN_TAB } from '../queries.ts';

type Query = Filter<Review>;

const NOTHING: Query = { id: { $in: [] } };
const HAS_REVIEWER: Query = { 'participants.1': { $exists: true } };

/** `overallStatus` as queries. */
const BY_TEST_STATUS: Record<TestStatus, Query> = {
  running: { 'testRuns.status': 'running' },
  fail: { 'testRuns.status': { $eq: 'fail', $ne: 'running' } },
  pass: { 'testRuns.status': { $eq: 'pass', $nin: ['running', 'fail'] } },
};

function anyOf(queries: Query[]): Query {
  return queries.length > 0 ? { $or: queries } : NOTHING;
}

function inState(state: StateFilter): Query {
  if (state === 'approved:isPending') return { state: 'approved', pending: true };
  if (state === 'approved:notPending') return { state: 'approved', pending: false };
  return { state };
}

function holding(changes: number[]): Query {
  return anyOf([{ 'versions.change': { $in: changes } }, { 'versions.source': { $in: changes } }]);
}

function reviewedBy(user: string): Query {
  return { 'participants.id': user, author: { $ne: user } };
}

function votedBy(user: string | null, vote: 'up' | 'down' | 'none'): Query {
  if (user === null) return NOTHING;
  const cast = vote === 'none' ? { vote: null } : { 'vote.value': VOTE_VALUES[vote] };
  return { author: { $ne: user }, participants: { $elemMatch: { id: user, ...cast } } };
}

function touching(viewer: Actor, place: string): Query {
  const { project: id, branch } = parsePlace(place);
  // Otherwise the answer would tell which visible reviews a private project shares.
  if (!knowsProject(viewer, id)) return NOTHING;
  return { projects: { $elemMatch: { id, ...(branch && { branches: branch }) } } };
}

function hasWord(viewer: Actor, field: KeywordField, { pattern, number }: SearchWord): Query[] {
  const { directory } = viewer;
  const named = (ids: Iterable<string>): string[] =>
    [...ids].filter((id) => new RegExp(pattern, 'iu').test(id));
  const text = { $regex: pattern, $options: 'i' };
  const yesOrNo = (query: Query): Query[] => {
    if (number === 0) return [{ $nor: [query] }];
    return number === 1 ? [query] : [];
  };
  switch (field) {
    case 'author':
    case 'description':
    case 'state':
      return [{ [field]: text }];
    case 'participants':
      return [{ 'participants.id': text }];
    case 'id':
    case 'updated':
      return number === null ? [] : [{ [field]: number }];
    case 'changes':
      return number === null ? [] : [holding([number])];
    case 'pending':
      return yesOrNo({ pending: true });
    case 'hasReviewer':
      return yesOrNo(HAS_REVIEWER);
    case 'projects':
      return named(directory.projects.keys()).map((id) => touching(viewer, id));
    case 'groups':
      return [
        { author: { $in: [...directory.expand(named(directory.groups.keys()).map(asPrincipal))] } },
      ];
    case 'testStatus':
      return Object.entries(BY_TEST_STATUS).flatMap(([status, query]) =>
        named([status]).map(() => query),
      );
  }
}

/** `matchesReview` as queries, all of which must hold. */
export function matching(criteria: ReviewCriteria, viewer: Actor): Query[] {
  const { tab, depot, branch, state, author, participants, authorparticipants, hasVoted } =
    criteria;
  const fields = [...new Set(criteria.keywordsFields ?? USUAL_KEYWORD_FIELDS)];
  const queries: (Query | '' | undefined)[] = [
    tab && IN_TAB[tab],
    depot && { depot },
    branch && { branch },
    state && anyOf(state.map(inState)),
    criteria.project && anyOf(criteria.project.map((place) => touching(viewer, place))),
    author && { author: { $in: author } },
    participants && anyOf(participants.map(reviewedBy)),
    // The author is a participant from the start.
    authorparticipants && { 'participants.id': { $in: authorparticipants } },
    hasVoted && votedBy(viewer.id, hasVoted),
    ...searchWords(criteria.keywords).map((word) =>
      anyOf(fields.flatMap((field) => hasWord(viewer, field, word))),
    ),
  ];
  return queries.filter((query) => typeof query === 'object');
}

/** What programs may ask beside the criteria of a live list. */
export function narrowing(filter: ReviewFilter): Query[] {
  const { ids, change, hasReviewers, passesTests, notUpdatedSince } = filter;
  const queries: Query[] = [];
  if (ids) queries.push({ id: { $in: ids } });
  if (change) queries.push(holding(change));
  if (hasReviewers !== undefined)
    queries.push(hasReviewers ? HAS_REVIEWER : { $nor: [HAS_REVIEWER] });
  if (passesTests !== undefined) queries.push(BY_TEST_STATUS[passesTests ? 'pass' : 'fail']);
  if (notUpdatedSince) queries.push({ updated: { $lt: Date.parse(notUpdatedSince) / 1000 } });
  return queries;
}
