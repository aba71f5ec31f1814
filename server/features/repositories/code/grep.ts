import type { GrepQuery, GrepResult } from '../../../../models/contracts/repositories/code.ts';
import {
  extensionsOf,
  LANGUAGE_NAMES,
} from '../../../../models/rules/repositories/code/languages.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import type { Search } from '../../../depot/browsing.ts';
import { listDepots } from '../depots/index.ts';
import { outcomeOf } from './outcome.ts';
import { type OpenCommit, openCommit } from './revisions.ts';

export const SEARCH_MS = 10_000;
const USUAL_MATCHES = 1000;
const MAX_MATCHES = 10_000;

function filtersOf({ path = '', language }: GrepQuery): Partial<Search> {
  const extensions = language === undefined ? undefined : extensionsOf(language);
  if (language !== undefined && !extensions) {
    throw invalidField('language', `Must be one of: ${LANGUAGE_NAMES.join(', ')}.`);
  }
  const terms = path.split(',').map((term) => term.trim());
  const fromRoot = (some: string[]): string[] =>
    some.map((term) => term.replace(/^!?(\.?\/)*/, '')).filter(Boolean);
  return {
    extensions,
    paths: fromRoot(terms.filter((term) => !term.startsWith('!'))),
    excluding: fromRoot(terms.filter((term) => term.startsWith('!'))),
  };
}

async function run({ store, at }: OpenCommit, search: Omit<Search, 'commit'>): Promise<GrepResult> {
  const { items, stopped } = await store.browser.grep({ ...search, commit: at.commit });
  return { at, matches: items, ...outcomeOf(stopped) };
}

export async function grep(
  ctx: Context,
  depot: string,
  query: GrepQuery,
  signal: AbortSignal,
): Promise<GrepResult> {
  return run(await openCommit(ctx, depot, query.rev), {
    ...filtersOf(query),
    pattern: query.q,
    isRegex: query.regex,
    ignoresCase: query.ignoreCase,
    isWord: query.word,
    max: Math.min(query.max ?? USUAL_MATCHES, MAX_MATCHES),
    signal,
  });
}

async function* commitsToSearch(
  ctx: Context,
  depot?: string,
  rev?: string,
): AsyncIterable<OpenCommit> {
  if (depot !== undefined) {
    yield openCommit(ctx, depot, rev);
    return;
  }
  for (const { name, status, defaultBranch } of await listDepots(ctx)) {
    const isReady = status === 'ready';
    if (isReady && (await ctx.app.depots.open(name).branches()).has(defaultBranch)) {
      yield openCommit(ctx, name);
    }
  }
}

/**
 * The first match in each of up to `max` files, in any letter case. Without a depot, it goes through
 * the default branches of all that the caller may read.
 */
export async function findFilesHolding(
  ctx: Context,
  { q, depot, rev, max }: { q: string; depot?: string; rev?: string; max: number },
  signal = AbortSignal.timeout(SEARCH_MS),
): Promise<GrepResult[]> {
  const search = { pattern: q, ignoresCase: true, isFirstOnly: true, signal };
  const results: GrepResult[] = [];
  let room = max;
  for await (const open of commitsToSearch(ctx, depot, rev)) {
    const result = await run(open, { ...search, max: room });
    if (result.matches.length > 0 || result.stopped) results.push(result);
    room -= result.matches.length;
    if (room === 0 || result.stopped) break;
  }
  return results;
}
