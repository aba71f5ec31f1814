import { expect, it } from 'vitest';
import { DAY, HOUR } from '../durations.ts';
import { DEFAULT_LAYOUT } from './wall.ts';
import { arrange } from './wall-layout.ts';

it.each([
  [HOUR, false],
  [DAY, true],
])('keeps room for the bars only if several days have any: %i s apart', (step, hasTrend) => {
  const tallies = [0, 1, 2, 3].map((n) => ({
    start: n * step,
    requested: 1,
    committed: 0,
    reviewed: {},
  }));
  const lists = { branches: [], queue: [], pairings: [], presentations: [], activity: [] };
  expect(arrange({ ...lists, tallies, layout: DEFAULT_LAYOUT }, 0).hasTrend).toBe(hasTrend);
});
