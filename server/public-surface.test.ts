import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { publicSurface } from './testing/surface.ts';

const recorded = readFileSync('server/public-surface.txt', 'utf8').trimEnd().split(/\r?\n/);
const present = publicSurface();

describe('the public surface', () => {
  it('has lost nothing that is recorded', () => {
    expect(recorded.filter((line) => !present.includes(line))).toEqual([]);
  });

  it('is all recorded in public-surface.txt', () => {
    expect(present.filter((line) => !recorded.includes(line))).toEqual([]);
  });
});
