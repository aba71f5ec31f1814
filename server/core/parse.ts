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

/** Checks input from outside. A failure names each bad field. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? 'Is required.' : undefined),
  });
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
