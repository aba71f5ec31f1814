import type { Filter } from 'mongodb';
import type {
  KeywordField,
  ReviewCriteria,
  ReviewFilter,
} from '../../../../../models/contracts/reviews/review-filters.ts';
import type { Review } from '../../../../../models/contracts/reviews/reviews.ts';
import { asPrincipal } from '../../../../../models/rules/people/principals.ts';
import {
  BY_TEST_STATUS,
  CRITERIA,
  givenCriteria,
  type QueryViewer,
} from '../../../../../models/rules/reviews/review-criteria.ts';
import {
  type SearchWord,
  searchWords,
  USUAL_KEYWORD_FIELDS,
} from '../../../../../models/rules/reviews/review-filter.ts';
import { knowsProject } from '../../../../access/visibility.ts';
import type { Actor } from '../../../../core/context.ts';
import type { ReviewsByCommit } from '../commit-lookup.ts';
import { IN_TAB } from '../queries.ts';

type Query = Filter<Review>;

const NOTHING: Query = { id: { $in: [] } };
const HAS_REVIEWER: Query = { 'participants.1': { $exists: true } };

function anyOf(queries: (object | null)[]): Query {
  const possible = queries.filter((query) => query !== null);
  return possible.length > 0 ? { $or: possible } : NOTHING;
}

export function viewerOf(actor: Actor): QueryViewer {
  return {
    id: actor.id,
    groupsOf: (user) => actor.directory.groupsOf(user),
    knowsProject: (project) => knowsProject(actor, project),
  };
}

function holding(changes: number[]): Query {
  return anyOf([{ 'versions.change': { $in: changes } }, { 'versions.source': { $in: changes } }]);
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
      return named(directory.projects.keys()).flatMap(
        (id) => CRITERIA.project.query(id, viewerOf(viewer)) ?? [],
      );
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
export function matching(
  criteria: ReviewCriteria,
  actor: Actor,
  byCommit: ReviewsByCommit,
): Query[] {
  const viewer = viewerOf(actor);
  const fields = [...new Set(criteria.keywordsFields ?? USUAL_KEYWORD_FIELDS)];
  return [
    ...(criteria.tab ? [IN_TAB[criteria.tab]] : []),
    ...givenCriteria(criteria).map(({ criterion, values }) =>
      anyOf(values.map((value) => criterion.query(value, viewer))),
    ),
    ...searchWords(criteria.keywords).map((word) =>
      anyOf([
        ...fields.flatMap((field) => hasWord(actor, field, word)),
        ...(byCommit.get(word.text) ?? []).map((id) => ({ id })),
      ]),
    ),
  ];
}

/** The filters that only the API has. */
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
