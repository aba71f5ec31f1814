import type { SearchResult } from '../../../../models/contracts/feeds/search.ts';
import { COMMIT_PREFIX } from '../../../../models/contracts/repositories/commit-ids.ts';
import { excerptOf } from '../../../../models/rules/feeds/search-words.ts';
import { placeName } from '../../../../models/rules/repositories/depot-path.ts';
import type { Context } from '../../../core/context.ts';
import { findCommits } from '../../reviews/index.ts';

/** The commits whose ids start with what was typed. */
export async function findById(ctx: Context, typed: string, max: number): Promise<SearchResult[]> {
  const prefix = typed.normalize('NFKC').trim();
  const found = COMMIT_PREFIX.test(prefix) ? await findCommits(ctx, [prefix]) : [];
  return found.slice(0, max).map(({ commit, url, title, ...place }) => ({
    kind: 'commit',
    id: commit,
    url,
    title: excerptOf(title, []),
    detail: placeName(place),
  }));
}
