import { expect, it } from 'vitest';
import {
  POINTER_BYTES,
  parseLfsPointer,
} from '../../../../models/rules/repositories/lfs-pointer.ts';
import { POINTER_SAMPLES } from '../../../testing/pointer-samples.ts';

it.each(POINTER_SAMPLES)('tells whether a text with %s is a pointer', (name, text, isPointer) => {
  const hasExtensions = name.includes('extension');
  const pointer = { oid: 'a'.repeat(64), size: 5, hasExtensions };
  expect(parseLfsPointer(text)).toEqual(isPointer ? pointer : null);
});

it('rules out no pointer by its size', () => {
  const sizes = POINTER_SAMPLES.flatMap(([, text, isPointer]) => (isPointer ? text.length : []));
  expect(Math.min(...sizes)).toBe(POINTER_BYTES.min);
});
