import type { Word } from '../../../../models/rules/feeds/search-words.ts';

/** What each kind's finder is asked for. */
export interface SearchRequest {
  words: readonly Word[];
  max: number;
}
