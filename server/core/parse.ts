import type { z } from 'zod';
import { type FieldProblem, InvalidInput, invalidField } from './errors.ts';

function problemsOf(issue: z.core.$ZodIssue): FieldProblem[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      field: [...issue.path, key].join('.'),
      rule: issue.code,
      text: 'There is no such key.',
    }));
  }
  const text = issue.message.endsWith('.') ? issue.message : `${issue.message}.`;
  return [{ field: issue.path.join('.') || 'request', rule: issue.code, text }];
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

function bound(origin: string, relation: string, limit: number | bigint): string {
  const unit = { string: 'character', array: 'item' }[origin];
  const amount = `${relation} ${limit.toLocaleString('en')}`;
  return unit ? `Must have ${amount} ${unit}${limit === 1 ? '' : 's'}.` : `Must be ${amount}.`;
}

/** For a schema that has no words of its own. */
function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'Is required.';
  switch (issue.code) {
    case 'too_big':
      return bound(issue.origin, issue.inclusive ? 'at most' : 'less than', issue.maximum);
    case 'too_small':
      return bound(issue.origin, issue.inclusive ? 'at least' : 'more than', issue.minimum);
    case 'invalid_type':
      return `Must be ${KINDS[issue.expected] ?? issue.expected}.`;
    case 'invalid_value':
      return `Must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}.`;
    case 'invalid_format':
    case 'invalid_union':
      return 'Is not in a form that this field takes.';
    default:
      return undefined;
  }
}

/** Checks input from outside. A failure names each bad field. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: inPlainWords });
  if (result.success) return result.data;
  throw new InvalidInput(result.error.issues.flatMap(problemsOf));
}

const UNITS: [string, number][] = [
  ['GB', 2 ** 30],
  ['MB', 2 ** 20],
  ['KB', 2 ** 10],
];

/** A limit as messages name it. */
export function describeLimit(bytes: number): string {
  const [unit, size] = UNITS.find(([, size]) => bytes % size === 0) ?? ['bytes', 1];
  return `${bytes / size} ${unit}`;
}

export function checkTextSize(field: string, text: string | undefined, limit: number): void {
  if (text !== undefined && Buffer.byteLength(text) > limit) {
    throw invalidField(field, `Is longer than the limit of ${describeLimit(limit)}.`);
  }
}
