import { useLocation } from 'react-router';
import { proxy, type ref } from 'valtio';
import type { View } from '../../../../models/contracts/reviews/presence.ts';
import { parseReviewAddress } from '../../../../models/rules/reviews/review-page.ts';
import { defineStore } from '../../../api/stores.ts';
import type { Comparison } from '../../comments/in-diff/placement.ts';

/** The part of a view that is about the diff. */
export type Sight = Omit<View, 'compared' | 'tab'>;

export const NO_SIGHT: Sight = { top: null, focus: null, runs: [], comment: null };

/** How to read what the diff on screen shows, if one is. */
export const ownSight = defineStore(() => ({ read: null as (() => Sight) | null }));

/** What the leader shows. Null unless this window is following now. */
export const led = defineStore(() => proxy({ view: null as ReturnType<typeof ref<View>> | null }));

/** What the page compares, as a view names it. */
export function useCompared({ from, to }: Comparison): string {
  const commit = parseReviewAddress(useLocation().pathname)?.commit;
  if (!to) return '';
  return commit ? `v${to}/${commit.toLowerCase()}` : `v${from ? `${from},` : ''}${to}`;
}
