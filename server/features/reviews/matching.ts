import type { Filter } from 'mongodb';
import type {
  KeywordField,
  Review,
  ReviewCriteria,
  StateFilter,
} from '../../../models/contracts/reviews.ts';
import {
  type SearchWord,
  searchWords,
  USUAL_KEYWORD_FIELDS,
  VOTE_VALUES,
} from '../../../models/rules/review-filter.ts';
import { IN_TAB } from './queries.ts';

type Query = Filter<Review>;

const NOTHING: Query = { id: { $in: [] } };
const HAS_REVIEWER: Query = { 'participants.1': { $exists: true } };

function anyOf(queries: Query[]): Query {
  return queries.length > 0 ? { $or: queries } : NOTHING;
}

function inState(state: StateFilter): Query {
  if (state === 'approved:isPending') return { state: 'approved', pending: true };
  if (state === 'approved:notPending') return { state: 'approved', pending: false };
  return { state };
}

function reviewedBy(user: string): Query {
  return { 'participants.id': user, author: { $ne: user } };
}

function votedBy(user: string | null, vote: 'up' | 'down' | 'none'): Query {
  if (user === null) return NOTHING;
  const cast = vote === 'none' ? { vote: null } : { 'vote.value': VOTE_VALUES[vote] };
  return { author: { $ne: user }, participants: { $elemMatch: { id: user, ...cast } } };
}

function hasWord(field: KeywordField, { pattern, number }: SearchWord): Query[] {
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
      return number === null ? [] : [{ 'versions.change': number }];
    case 'pending':
      return yesOrNo({ pending: true });
    case 'hasReviewer':
      return yesOrNo(HAS_REVIEWER);
    // No review has any of these.
    case 'projects':
    case 'groups':
    case 'testStatus':
      return [];
  }
}

/** `matchesReview` as queries, all of which must hold. */
export function matching(criteria: ReviewCriteria, viewer: string | null): Query[] {
  const { tab, depot, branch, state, author, participants, authorparticipants, hasVoted } =
    criteria;
  const fields = [...new Set(criteria.keywordsFields ?? USUAL_KEYWORD_FIELDS)];
  const queries: (Query | '' | undefined)[] = [
    tab && IN_TAB[tab],
    depot && { depot },
    branch && { branch },
    state && anyOf(state.map(inState)),
    author && { author: { $in: author } },
    participants && anyOf(participants.map(reviewedBy)),
    // The author is a participant from the start.
    authorparticipants && { 'participants.id': { $in: authorparticipants } },
    hasVoted && votedBy(viewer, hasVoted),
    ...searchWords(criteria.keywords).map((word) =>
      anyOf(fields.flatMap((field) => hasWord(field, word))),
    ),
  ];
  return queries.filter((query) => typeof query === 'object');
}
