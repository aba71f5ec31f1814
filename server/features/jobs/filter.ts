// A job query as a MongoDB filter. Keys are made of field codes, and people's text is only ever
// a string to compare with or an escaped part of a pattern.
import type { Filter } from 'mongodb';
import type { Job, JobField, JobSpec } from '../../../models/contracts/jobs/jobs.ts';
import { literally, MAX_LETTERS, withAnyAccents } from '../../../models/rules/accents.ts';
import type { Comparison, JobQuery } from '../../../models/rules/jobs/job-query.ts';
import type { Period } from '../../../models/rules/jobs/jobs.ts';

const OPERATORS = { '<': '$lt', '<=': '$lte', '>': '$gt', '>=': '$gte' } as const;

/**
 * Each part matches at its first position without backtracking, so wildcards cannot multiply the
 * cost.
 */
function patternFor({ dataType }: JobField, parts: readonly string[]): string {
  const inOrder = (pieces: string[]): string => pieces.map((one) => `(?>.*?${one})`).join('');
  const literals = parts.map(parts.join('').length > MAX_LETTERS ? literally : withAnyAccents);
  if (dataType === 'text' || dataType === 'line') {
    const [only = ''] = literals;
    return literals.length === 1 ? only : `^${inOrder(literals)}`;
  }
  const [first, ...rest] = literals;
  const last = rest.pop();
  return last === undefined ? `^${first}$` : `^${first}${inOrder(rest)}.*${last}$`;
}

function on({ code }: JobField, condition: object): Filter<Job> {
  return { [`values.${code}`]: condition };
}

function matching(field: JobField, parts: readonly string[]): Filter<Job> {
  return on(field, { $regex: patternFor(field, parts), $options: 'is' });
}

function within(comparison: Comparison | '=', { from, to }: Period): object {
  const conditions = {
    '=': { $gte: from, $lt: to },
    '<': { $lt: from },
    '<=': { $lt: to },
    '>': { $gte: to },
    '>=': { $gte: from },
  };
  return conditions[comparison];
}

export function filterFor(query: JobQuery, spec: JobSpec): Filter<Job> {
  switch (query.kind) {
    case 'and':
      return query.of.length > 0 ? { $and: query.of.map((one) => filterFor(one, spec)) } : {};
    case 'or':
      return { $or: query.of.map((one) => filterFor(one, spec)) };
    case 'not':
      return { $nor: [filterFor(query.of, spec)] };
    case 'order':
      return on(query.field, { [OPERATORS[query.comparison]]: query.text });
    case 'date':
      return on(query.field, within(query.comparison, query.period));
    case 'match': {
      if (query.field) return matching(query.field, query.parts);
      const searched = spec.fields.filter(({ dataType }) => dataType !== 'date');
      return { $or: searched.map((field) => matching(field, query.parts)) };
    }
  }
}
