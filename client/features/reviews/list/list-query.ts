import type {
  ReviewCriteria,
  ReviewOrder,
} from '../../../../models/contracts/reviews/review-filters.ts';
import type { ReviewTab } from '../../../../models/contracts/reviews/reviews.ts';
import { CRITERIA, CRITERION_NAMES } from '../../../../models/rules/reviews/review-criteria.ts';
import { TAB_STATES } from '../../../../models/rules/reviews/review-filter.ts';
import { parseSearch, type SearchScope } from '../../../../models/rules/reviews/review-search.ts';
import type { QueryEdit } from '../../../ui/hooks/use-query-string.ts';

export const USER_ROLES = ['author', 'participants', 'authorparticipants'] as const;
export type UserRole = (typeof USER_ROLES)[number];

export interface ListQuery extends ReviewCriteria {
  tab: ReviewTab;
  resultOrder: ReviewOrder;
}

export const ALL_USERS: QueryEdit = { author: '', participants: '', authorparticipants: '' };
export const NO_FILTERS: QueryEdit = Object.fromEntries(
  [...CRITERION_NAMES, 'keywords'].map((name) => [name, '']),
);

/** The project depends on the page, and a vote filter needs a login that a shared link may lack. */
const FROM_ADDRESS = CRITERION_NAMES.filter((name) => name !== 'project' && name !== 'hasVoted');

// No project's id has a star or a tilde.
export const ALL_PROJECTS = '*';
export const MY_PROJECTS = '~mine';

/** What the words of an address mean to this viewer, on this page. */
export interface ListScope extends SearchScope {
  ownProjects: readonly string[];
  /** On a project's page, the list never goes beyond that project. */
  within?: string;
  /** The same for a depot's page. */
  depot?: string;
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

function placesOf(wanted: string, { ownProjects, within }: ListScope): string[] | undefined {
  if (within) return [wanted.startsWith(`${within}:`) ? wanted : within];
  if (wanted === MY_PROJECTS) return unlessEmpty([...ownProjects]) ?? [MY_PROJECTS];
  return wanted === ALL_PROJECTS ? undefined : [wanted];
}

/**
 * The query for one tab, from the URL. Each tab ignores the states that belong to the other. An
 * operator in the search adds its value to the parameter that it stands for.
 */
export function listQuery(search: string, tab: ReviewTab, scope: ListScope): ListQuery {
  const params = new URLSearchParams(search);
  const text = (name: string): string | undefined => params.get(name)?.trim() || undefined;
  const { keywords, ...searched } = parseSearch(text('keywords') ?? '', scope).criteria;
  for (const [name, values] of Object.entries(searched)) {
    for (const value of values ?? []) params.append(name, value);
  }
  const criteria = FROM_ADDRESS.map((name) => [
    name,
    CRITERIA[name].isSingle ? text(name) : unlessEmpty(params.getAll(name).filter(Boolean)),
  ]);
  const states = params.getAll('state');
  return {
    ...Object.fromEntries(criteria),
    ...(scope.depot && { depot: scope.depot }),
    tab,
    project: placesOf(text('project') ?? ALL_PROJECTS, scope),
    state: unlessEmpty(
      TAB_STATES[tab].filter((state) =>
        states.some((name) => state === name || state.startsWith(`${name}:`)),
      ),
    ),
    keywords,
    resultOrder: text('resultOrder') === 'updated' ? 'updated' : 'created',
  };
}

export function isFiltered({ tab, resultOrder, ...filters }: ListQuery): boolean {
  return Object.values(filters).some((value) => value !== undefined);
}
