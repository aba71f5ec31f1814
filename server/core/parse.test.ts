import { expect, it } from 'vitest';
import { z } from 'zod';
import { parse } from './parse.ts';

it.each([
  [z.number().max(600), 601, 'Must be at most 600.'],
  [z.array(z.int()).max(1000), Array(1001).fill(1), 'Must have at most 1,000 items.'],
  [z.string().min(1), '', 'Must have at least 1 character.'],
  [z.int(), 1.5, 'Must be a whole number.'],
  [z.enum(['up', 'down']), 'left', 'Must be one of up, down.'],
  [z.number().max(1, 'Too many'), 2, 'Too many.'],
])('refuses in plain words (%#)', (schema, input, text) => {
  expect(() => parse(schema, input)).toThrow(text);
});
