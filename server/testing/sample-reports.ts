// The files in `server/threads/reports/samples/` are as Vitest 4, ESLint 10, Biome 2, pytest with
// coverage.py 7 and gotestsum 1.8 wrote them for this project, in /tmp/runner/builds/hive.
import { readFileSync } from 'node:fs';

export const SAMPLE_PROJECT = {
  'src/weigh.js': `export function weigh(kilograms) {
  if (kilograms == null) {
    throw new Error('No weight');
  }
  return kilograms * 1000;
}

export function tare(grams) {
  debugger;
  return grams - 500;
}
`,
  'test/weigh.test.js': `import { describe, expect, it } from 'vitest';
import { weigh } from '../src/weigh.js';

describe('weigh', () => {
  it('gives grams', () => expect(weigh(2)).toBe(2000));
  it('rounds <½ g & less', () => {
    expect(weigh(0.0004)).toBe(0);
  });
  it.skip('takes pounds');
});
`,
};

export function sampleReport(name: string) {
  return readFileSync(`server/threads/reports/samples/${name}`, 'utf8');
}
