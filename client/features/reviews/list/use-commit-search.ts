import { useThrottledValue } from '@mantine/hooks';
import type { ReviewSummary } from '../../../../models/contracts/reviews/reviews.ts';
import { commitWords } from '../../../../models/rules/reviews/review-filter.ts';
import type { ListQuery } from './list-query.ts';

const SEARCH_AGAIN_MS = 1000;

/**
 * Only the server can match a commit id, so such a search is repeated whenever this changes, as it
 * does with any review. It is empty for other searches.
 */
export function useCommitSearchRevision(
  query: ListQuery,
  live: readonly ReviewSummary[] = [],
): string {
  const watched = commitWords(query).length > 0 ? live : [];
  return useThrottledValue(
    watched.map(({ id, revision }) => `${id}.${revision}`).join(),
    SEARCH_AGAIN_MS,
  );
}
