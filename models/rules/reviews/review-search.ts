// The operators of a review list's search box. Each only names a criterion of `review-criteria.ts`.

import type { ReviewCriteria } from '../../contracts/reviews/review-filters.ts';
import { asPrincipal } from '../people/principals.ts';
import { plainPath } from './review-paths.ts';

const OPERATORS = {
  author: { criterion: 'author' },
  reviewer: { criterion: 'participants' },
  label: { criterion: 'label' },
  is: { criterion: 'is', choices: ['draft', 'ready'] },
  tests: { criterion: 'tests', choices: ['fail', 'pass', 'running'] },
  path: { criterion: 'path' },
} as const;

export type Operator = keyof typeof OPERATORS;
export const OPERATOR_NAMES = Object.keys(OPERATORS) as Operator[];

type Searched = Pick<ReviewCriteria, (typeof OPERATORS)[Operator]['criterion'] | 'keywords'>;

/** `word` is as it was typed. */
export type SearchProblem = { word: string } & (
  | { kind: 'unknown' | 'empty' | 'openQuote' | 'needsLogin' | 'wildcard' }
  | { kind: 'badChoice'; choices: readonly string[] }
);

export interface SearchScope {
  /** Whom `me` means. */
  viewer: string | null;
  groups: readonly string[];
}

export interface ParsedSearch {
  criteria: Searched;
  /** The first word that could not be understood. The criteria leave such words out. */
  problem?: SearchProblem;
}

interface Word {
  typed: string;
  /** What stands before its colon, in lower case. */
  name: string | undefined;
  value: string;
  isQuoted: boolean;
}

// A phone types curly quotes, and a Japanese keyboard a wide colon.
const WORD = /(?=\S)(?:(-?[a-z]+)[:：])?(?:["“]([^"”]*)["”](?=\s|$)|(\S*))/gi;

function wordsOf(text: string): Word[] {
  return [...text.matchAll(WORD)].map(([typed, name, quoted, bare = '']) => ({
    typed,
    name: name?.toLowerCase(),
    value: quoted?.trim() ?? bare,
    isQuoted: quoted !== undefined,
  }));
}

function isOperator(name: string): name is Operator {
  return Object.hasOwn(OPERATORS, name);
}

/** `fix:`, `std::vector`, `a:12` and an address are ordinary words, and not mistyped operators. */
function isPlainText({ name, value }: Word): boolean {
  return name === undefined || (!isOperator(name) && /^($|[:/\\\d])/.test(value));
}

/** As in a mention, `@` says that it is a user, and `@@` a group. */
function principalOf(operator: Operator, { value }: Word, { groups }: SearchScope): string {
  const name = value.replace(/^@+/, '');
  const isGroup = value.startsWith('@@') || (value === name && groups.includes(name));
  return operator === 'reviewer' && isGroup ? asPrincipal(name) : name;
}

function readValue(operator: Operator, word: Word, scope: SearchScope): string | SearchProblem {
  const { typed, value, isQuoted } = word;
  const definition = OPERATORS[operator];
  if (!isQuoted && /^["“]/.test(value)) return { kind: 'openQuote', word: typed };
  if ('choices' in definition) {
    const { choices } = definition;
    const choice = choices.find((one) => one === value.toLowerCase());
    return choice ?? { kind: 'badChoice', word: typed, choices };
  }
  if (/^@*$/.test(value)) return { kind: 'empty', word: typed };
  if (operator === 'label') return value;
  if (operator === 'path') {
    return isQuoted || !plainPath(value).includes('*') ? value : { kind: 'wildcard', word: typed };
  }
  if (!isQuoted && /^@?me$/.test(value)) return scope.viewer ?? { kind: 'needsLogin', word: typed };
  return principalOf(operator, word, scope);
}

export function parseSearch(text: string, scope: SearchScope): ParsedSearch {
  const values: Record<string, string[]> = {};
  const keywords: string[] = [];
  const problems: SearchProblem[] = [];
  for (const word of wordsOf(text)) {
    const { typed, name = '' } = word;
    if (isPlainText(word)) keywords.push(word.name === undefined ? word.value : typed);
    else if (!isOperator(name)) problems.push({ kind: 'unknown', word: typed });
    else {
      const { criterion } = OPERATORS[name];
      const value = readValue(name, word, scope);
      if (typeof value === 'string') values[criterion] = [...(values[criterion] ?? []), value];
      else problems.push(value);
    }
  }
  const criteria = { ...values, keywords: keywords.join(' ').trim() || undefined };
  return { criteria, problem: problems[0] };
}

/** Whether a search only goes on typing, or takes back, the last word of the one before. */
export function refinesLastWord(before: string, after: string): boolean {
  const isSameStart = after.startsWith(before) || before.startsWith(after);
  return isSameStart && wordsOf(before).length === wordsOf(after).length;
}
