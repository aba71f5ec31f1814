// The language of the job search. It becomes a tree whose leaves hold only literal text.
import type { JobField, JobSpec } from '../../contracts/jobs/jobs.ts';
import { fieldNamed, type Period, parsePeriod } from './jobs.ts';

const QUERY_LIMITS = { characters: 1000, terms: 32, depth: 8 };

export type Comparison = '<' | '<=' | '>' | '>=';

export type JobQuery =
  | { kind: 'and' | 'or'; of: JobQuery[] }
  | { kind: 'not'; of: JobQuery }
  /** `parts` are the literal pieces between wildcards. Without a field, any but a date may match. */
  | { kind: 'match'; field: JobField | null; parts: string[] }
  | { kind: 'order'; field: JobField; comparison: Comparison; text: string }
  | { kind: 'date'; field: JobField; comparison: Comparison | '='; period: Period };

class BadQuery extends Error {}

/** An operator, or a term up to the next one. A backslash takes the character after it along. */
const TOKEN = /[()&|^]|(?:\\.|[^\s()&|^\\])+/gsu;
const FIELD_TERM = /^((?:\\.|[^\\<>=])*)(<=|>=|<|>|=)(.*)$/su;

function partsOf(value: string): string[] {
  const parts = [''];
  for (const [piece] of value.matchAll(/\\?./gsu)) {
    if (piece === '*') parts.push('');
    else parts[parts.length - 1] += piece.replace(/^\\/, '');
  }
  return parts;
}

function termOf(token: string, spec: JobSpec): JobQuery {
  const [, name = '', operator, value = ''] = FIELD_TERM.exec(token) ?? [];
  if (!operator) return { kind: 'match', field: null, parts: partsOf(token) };

  if (name === '' || value === '') {
    throw new BadQuery(`${operator} needs a field before it and a value after it.`);
  }
  const field = fieldNamed(spec, name);
  if (!field) {
    const names = spec.fields.map((one) => one.name).join(', ');
    throw new BadQuery(`Jobs have no field ${name}. They have ${names}.`);
  }
  const comparison = operator as Comparison | '=';
  const parts = partsOf(value);
  const text = parts.join('*');
  if (field.dataType !== 'date') {
    return comparison === '='
      ? { kind: 'match', field, parts }
      : { kind: 'order', field, comparison, text };
  }
  const period = parsePeriod(text);
  if (!period) throw new BadQuery(`${text} is not a date like 2011/07/15 or 2011/07/15:13:21:40.`);
  return { kind: 'date', field, comparison, period };
}

function joined(kind: 'and' | 'or', first: JobQuery, rest: JobQuery[]): JobQuery {
  return rest.length === 0 ? first : { kind, of: [first, ...rest] };
}

/** Recursive descent, in which "or" binds tighter than "and". */
class Parser {
  readonly #tokens: string[];
  readonly #spec: JobSpec;
  #terms = 0;

  constructor(text: string, spec: JobSpec) {
    this.#tokens = text.match(TOKEN) ?? [];
    this.#spec = spec;
  }

  whole(): JobQuery {
    const query = this.#conjunction(0);
    if (this.#tokens.length > 0) throw new BadQuery('A ) has no ( before it.');
    return query;
  }

  #take(operator: string): boolean {
    return this.#tokens[0] === operator && this.#tokens.shift() !== undefined;
  }

  #conjunction(depth: number): JobQuery {
    const first = this.#disjunction(this.#operand(depth), depth);
    const rest: JobQuery[] = [];
    while (this.#tokens.length > 0 && this.#tokens[0] !== ')') {
      this.#take('&');
      const isNegated = this.#take('^');
      const operand = this.#operand(depth);
      rest.push(this.#disjunction(isNegated ? { kind: 'not', of: operand } : operand, depth));
    }
    return joined('and', first, rest);
  }

  #disjunction(first: JobQuery, depth: number): JobQuery {
    const rest: JobQuery[] = [];
    while (this.#take('|')) rest.push(this.#operand(depth));
    return joined('or', first, rest);
  }

  #operand(depth: number): JobQuery {
    const token = this.#tokens.shift();
    if (token === undefined) throw new BadQuery('The query ends where a word should follow.');
    if (token === '(') return this.#group(depth + 1);
    if (token === '^') {
      throw new BadQuery('^ can only narrow what stands before it, as in job=* ^status=closed.');
    }
    if (/^[)&|]$/.test(token)) throw new BadQuery(`A word is missing before ${token}.`);
    if (++this.#terms > QUERY_LIMITS.terms) {
      throw new BadQuery(`A query has at most ${QUERY_LIMITS.terms} terms.`);
    }
    return termOf(token, this.#spec);
  }

  #group(depth: number): JobQuery {
    if (depth > QUERY_LIMITS.depth) {
      throw new BadQuery(`Parentheses nest at most ${QUERY_LIMITS.depth} deep.`);
    }
    const query = this.#conjunction(depth);
    if (!this.#take(')')) throw new BadQuery('A ( is never closed.');
    return query;
  }
}

function checkText(text: string): void {
  if (text.length > QUERY_LIMITS.characters) {
    throw new BadQuery(`A query has at most ${QUERY_LIMITS.characters} characters.`);
  }
  if (/[\0\p{Cs}]/u.test(text)) throw new BadQuery('The query has a character that is not text.');
  if (text.replace(/\\./gsu, '').endsWith('\\')) {
    throw new BadQuery('The query ends in a backslash. To find one, write two.');
  }
}

/** A blank text is an "and" of nothing, which every job meets. */
export function parseJobQuery(
  text: string,
  spec: JobSpec,
): { query: JobQuery } | { error: string } {
  if (text.trim() === '') return { query: { kind: 'and', of: [] } };
  try {
    checkText(text);
    return { query: new Parser(text, spec).whole() };
  } catch (error) {
    if (error instanceof BadQuery) return { error: error.message };
    throw error;
  }
}

/** The same query in the names that its fields have in a later spec. */
export function withRenamedFields(text: string, before: JobSpec, after: JobSpec): string {
  return text.replace(TOKEN, (token) => {
    const [, name = ''] = FIELD_TERM.exec(token) ?? [];
    const field = fieldNamed(before, name);
    const renamed = after.fields.find(({ code }) => code === field?.code);
    return renamed && renamed.name !== field?.name
      ? renamed.name + token.slice(name.length)
      : token;
  });
}
