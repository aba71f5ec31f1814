// Each criterion of a review list, defined once. The browser, the database query, the stored index
// keys and a list's address all follow from this table.

import type { TestStatus } from '../../contracts/automation/test-runs.ts';
import type { ReviewCriteria, StateFilter } from '../../contracts/reviews/review-filters.ts';
import type { Review, ReviewSummary } from '../../contracts/reviews/reviews.ts';
import { overallStatus } from '../automation/test-runs.ts';
import { asPrincipal, isSameName } from '../people/principals.ts';
import { hasLabel, labelFacet } from './labels.ts';
import { facetsOfPath, pathFacets } from './review-paths.ts';

export interface Viewer {
  id: string | null;
  groupsOf(user: string): string[];
}

export interface QueryViewer extends Viewer {
  knowsProject(id: string): boolean;
}

interface Criterion<Value = string> {
  /** Whether a review, as the browser has it, meets one value. */
  matches(review: ReviewSummary, value: Value, viewer: Viewer): boolean;
  /** The same as a MongoDB query, or null if no review does. */
  query(value: Value, viewer: QueryViewer): object | null;
  /** Each review that meets the value has one of these index keys. */
  facets(value: Value, viewer: Viewer): string[];
  /** The index keys to store with a review, and the fields that they are made from. */
  stored?: { fields: (keyof Review)[]; facets(review: Review): string[] };
  /** It takes one value, where the others take a list. */
  isSingle?: true;
  /** Its query also fits `reviewCounts`, so its lists are counted without reading reviews. */
  isCounted?: true;
}

export type CriterionName = Exclude<keyof ReviewCriteria, 'tab' | 'keywords' | 'keywordsFields'>;
type ValueOf<Given> = Given extends readonly (infer Value)[] ? Value : Given;

const VOTE_VALUES = { up: 1, down: -1, none: null } as const;

/** The facet that every review has. */
export const ANY_REVIEW = 'all';
export const DRAFT_FACET = 'draft';

/** `overallStatus` as queries. */
export const BY_TEST_STATUS: Record<TestStatus, object> = {
  running: { 'testRuns.status': 'running' },
  fail: { 'testRuns.status': { $eq: 'fail', $ne: 'running' } },
  pass: { 'testRuns.status': { $eq: 'pass', $nin: ['running', 'fail'] } },
};

export function testsFacet(status: TestStatus): string {
  return `tests ${status}`;
}

/** The index key of the reviews whose field has this value. */
export function fieldFacet(field: keyof Review, value: string): string {
  return `${field} ${value}`;
}

export function participantFacet(principal: string | null): string {
  return `with ${principal}`;
}

export function projectFacet(project: string, branch?: string): string {
  return branch ? `project ${project}:${branch}` : `project ${project}`;
}

/** A value of the project filter: a project's id, or that and a branch's with a colon between. */
function parsePlace(place: string): { project: string; branch?: string } {
  const [project = '', branch] = place.replace(/^swarm-project-/, '').split(':');
  return { project, branch };
}

function equals(field: 'depot' | 'branch' | 'author'): Criterion {
  const facet = (value: string): string => fieldFacet(field, value);
  return {
    matches: (review, value) => review[field] === value,
    query: (value) => ({ [field]: value }),
    facets: (value) => [facet(value)],
    stored: { fields: [field], facets: (review) => [facet(review[field])] },
  };
}

function isReviewer(review: ReviewSummary, user: string): boolean {
  return user !== review.author && review.participants.includes(user);
}

/** A user takes part by name, or through any of their groups. */
function seatsOf(user: string, viewer: Viewer): string[] {
  return [user, ...viewer.groupsOf(user).map(asPrincipal)];
}

function takesPart({ participants }: ReviewSummary, user: string, viewer: Viewer): boolean {
  return seatsOf(user, viewer).some((seat) => participants.some((id) => isSameName(id, seat)));
}

function seatFacets(user: string, viewer: Viewer): string[] {
  return seatsOf(user, viewer).map(participantFacet);
}

/** With `$expr`, the scan that was chosen still decides which facet the index is read by. */
function hasAnyFacet(facets: string[]): object {
  return { $expr: { $or: facets.map((facet) => ({ $in: [{ $literal: facet }, '$facets'] })) } };
}

function parseState(wanted: StateFilter): { state: string; pending?: boolean } {
  const [state = '', half] = wanted.split(':');
  return half ? { state, pending: half === 'isPending' } : { state };
}

const TABLE: { [Name in CriterionName]: Criterion<ValueOf<NonNullable<ReviewCriteria[Name]>>> } = {
  author: { ...equals('author'), matches: ({ author }, user) => isSameName(author, user) },

  participants: {
    matches: (review, user, viewer) =>
      !isSameName(user, review.author) && takesPart(review, user, viewer),
    query: (user, viewer) => ({
      'participants.id': { $in: seatsOf(user, viewer) },
      author: { $ne: user },
    }),
    facets: seatFacets,
    stored: {
      fields: ['participants'],
      facets: ({ participants }) => participants.map(({ id }) => participantFacet(id)),
    },
  },

  // The author is a participant from the start.
  authorparticipants: {
    matches: takesPart,
    query: (user, viewer) => ({ 'participants.id': { $in: seatsOf(user, viewer) } }),
    facets: seatFacets,
  },

  hasVoted: {
    isSingle: true,
    matches(review, wanted, { id }): boolean {
      if (id === null || !isReviewer(review, id)) return false;
      const data = review.participantsData[id];
      const cast = data && 'vote' in data ? data.vote?.value : undefined;
      return (cast ?? null) === VOTE_VALUES[wanted];
    },
    query(wanted, { id }): object | null {
      if (id === null) return null;
      const cast = wanted === 'none' ? { vote: null } : { 'vote.value': VOTE_VALUES[wanted] };
      return { author: { $ne: id }, participants: { $elemMatch: { id, ...cast } } };
    },
    facets: (_wanted, viewer) => [participantFacet(viewer.id)],
  },

  project: {
    isCounted: true,
    matches({ projects }, place): boolean {
      const { project, branch } = parsePlace(place);
      return Object.entries(projects).some(
        ([id, branches]) => id === project && (!branch || branches.includes(branch)),
      );
    },
    query(place, viewer): object | null {
      const { project: id, branch } = parsePlace(place);
      // Otherwise the answer would tell which visible reviews a private project shares.
      if (!viewer.knowsProject(id)) return null;
      return { projects: { $elemMatch: { id, ...(branch && { branches: branch }) } } };
    },
    facets(place): string[] {
      const { project, branch } = parsePlace(place);
      return [projectFacet(project, branch)];
    },
    stored: {
      fields: ['projects'],
      facets: ({ projects }) =>
        projects.flatMap(({ id, branches }) => [
          projectFacet(id),
          ...branches.map((branch) => projectFacet(id, branch)),
        ]),
    },
  },

  label: {
    matches: ({ labels }, wanted) => hasLabel(labels, wanted),
    query: (wanted) => hasAnyFacet([labelFacet(wanted)]),
    facets: (wanted) => [labelFacet(wanted)],
    stored: { fields: ['labels'], facets: ({ labels = [] }) => labels.map(labelFacet) },
  },

  is: {
    matches: ({ draft }, wanted) => draft === (wanted === 'draft'),
    query: (wanted) => ({ draft: wanted === 'draft' }),
    facets: (wanted) => [wanted === 'draft' ? DRAFT_FACET : ANY_REVIEW],
    stored: { fields: ['draft'], facets: ({ draft }) => (draft ? [DRAFT_FACET] : []) },
  },

  tests: {
    matches: ({ testStatus }, wanted) => testStatus === wanted,
    query: (wanted) => BY_TEST_STATUS[wanted],
    facets: (wanted) => [testsFacet(wanted)],
    stored: {
      fields: ['testRuns'],
      facets: ({ testRuns }) => [overallStatus(testRuns) ?? []].flat().map(testsFacet),
    },
  },

  path: {
    matches({ paths = [] }, wanted): boolean {
      const stored = pathFacets(paths);
      return facetsOfPath(wanted).some((facet) => stored.includes(facet));
    },
    query: (wanted) => hasAnyFacet(facetsOfPath(wanted)),
    facets: facetsOfPath,
    stored: { fields: ['paths'], facets: ({ paths = [] }) => pathFacets(paths) },
  },

  branch: { ...equals('branch'), isSingle: true, isCounted: true },
  depot: { ...equals('depot'), isSingle: true, isCounted: true },

  state: {
    isCounted: true,
    matches(review, wanted): boolean {
      const { state, pending = review.pending } = parseState(wanted);
      return state === review.state && pending === review.pending;
    },
    query: parseState,
    facets: (wanted) => [fieldFacet('state', parseState(wanted).state)],
    stored: { fields: ['state'], facets: ({ state }) => [fieldFacet('state', state)] },
  },
};

export const CRITERIA: Record<CriterionName, Criterion> = TABLE;
export const CRITERION_NAMES = Object.keys(CRITERIA) as CriterionName[];

/** The criteria that are given, each with its values. A review must meet one value of each. */
export function givenCriteria(
  criteria: ReviewCriteria,
): { criterion: Criterion; values: string[] }[] {
  return CRITERION_NAMES.flatMap((name) => {
    const given = criteria[name];
    return given ? [{ criterion: CRITERIA[name], values: [given].flat() }] : [];
  });
}
