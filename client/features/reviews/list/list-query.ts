import type {
  ReviewCriteria,
  ReviewOrder,
} from '../../../../models/contracts/reviews/review-filters.ts';
import type { ReviewTab } from '../../../../models/contracts/reviews/reviews.ts';
import { CRITERIA, CRITERION_NAMES } from '../../../../models/rules/reviews/review-criteria.ts';
import { TAB_STATES } from '../../../../models/rules/reviews/review-filter.ts';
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

/** The project comes from the page, and a vote filter needs a login that a shared link may lack. */
const FROM_ADDRESS = CRITERION_NAMES.filter((name) => name !== 'project' && name !== 'hasVoted');

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** The query for one tab, from the URL. Each tab ignores the states that belong to the other. */
export function listQuery(search: string, tab: ReviewTab, project?: string[]): ListQuery {
  const params = new URLSearchParams(search);
  const text = (name: string): string | undefined => params.get(name)?.trim() || undefined;
  const criteria = FROM_ADDRESS.map((name) => [
    name,
    CRITERIA[name].isSingle ? text(name) : unlessEmpty(params.getAll(name).filter(Boolean)),
  ]);
  const states = params.getAll('state');
  return {
    ...Object.fromEntries(criteria),
    tab,
    project,
    state: unlessEmpty(
      TAB_STATES[tab].filter((state) =>
        states.some((name) => state === name || state.startsWith(`${name}:`)),
      ),
    ),
    keywords: text('keywords'),
    resultOrder: text('resultOrder') === 'updated' ? 'updated' : 'created',
  };
}

export function isFiltered({ tab, resultOrder, ...filters }: ListQuery): boolean {
  return Object.values(filters).some((value) => value !== undefined);
}
