import { expect, it } from 'vitest';
import { dayOfReturn, timeOfReturn } from './absence.ts';

it.each(['+14:00', '+13:00', '+01:00', '+00:00', '-08:00', '-12:00'])(
  'a day of return that is set at %s is that day for everyone',
  (offset) => {
    const start = Date.parse(`2026-03-15T00:00${offset}`) / 1000;
    const until = timeOfReturn('2026-03-15', start);
    expect(dayOfReturn(until)).toBe('2026-03-15');
    expect(Math.abs(until - start)).toBeLessThanOrEqual(3601);
  },
);
