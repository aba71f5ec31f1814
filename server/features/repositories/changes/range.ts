import type { Filter } from 'mongodb';
import type { Ambiguity, Change } from '../../../../models/contracts/repositories/changes.ts';
import {
  ambiguitiesIn,
  type Bound,
  parseRange,
} from '../../../../models/rules/repositories/change-range.ts';
import { InvalidInput } from '../../../core/errors.ts';
import type { OpenDepot } from '../depots/index.ts';

export class BadRange extends InvalidInput {
  constructor(text: string) {
    super([{ field: 'range', rule: 'invalid', text }]);
  }
}

/** A range in a depot's terms. Numbers and dates are for the database, and tags for the depot. */
export interface ResolvedRange {
  queries: Filter<Change>[];
  /** The commit of the tag that it starts at. */
  firstCommit: string | null;
  /** The commit of the tag that it ends at. */
  lastCommit: string | null;
  ambiguities: Ambiguity[];
}

function queriesFor(bound: Bound | null, operator: '$gte' | '$lte'): Filter<Change>[] {
  if (bound === null || 'tag' in bound) return [];
  if ('time' in bound) return [{ time: { [operator]: bound.time } }];
  return [{ id: { [operator]: bound.change } }];
}

async function commitAt(open: OpenDepot | null, bound: Bound | null): Promise<string | null> {
  if (bound === null || !('tag' in bound)) return null;
  if (!open) throw new BadRange(`${bound.tag} is no change or date. For a tag, choose a depot.`);
  const commit = (await open.depot.tags()).get(bound.tag);
  if (commit && (await open.depot.isCommit(commit))) return commit;
  throw new BadRange(`No commit of the depot ${open.info.name} has the tag ${bound.tag}.`);
}

export async function resolveRange(open: OpenDepot | null, text = ''): Promise<ResolvedRange> {
  const tags = text.trim() ? await open?.depot.tags() : undefined;
  const isTag = (name: string): boolean => tags?.has(name) ?? false;
  const range = parseRange(text.trim() || '@now', isTag);
  if (!range) {
    throw new BadRange(
      'Write a range like "@80", "@=80", "@>80", "@80,@90", "@2014/11/30,@now" or "@tag".',
    );
  }
  return {
    queries: [...queriesFor(range.from, '$gte'), ...queriesFor(range.to, '$lte')],
    firstCommit: await commitAt(open, range.from),
    lastCommit: await commitAt(open, range.to),
    ambiguities: ambiguitiesIn(text, isTag),
  };
}
