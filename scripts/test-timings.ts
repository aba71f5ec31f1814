// How long each test file takes. The kept figures order a run, and show where its time goes.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Seconds, by the path of the test file. */
export type Timings = Record<string, number>;

export const KEPT_TIMINGS = '.ci/timings.json';
export const LATEST_TIMINGS = 'test-results/timings.json';

const SLOWEST_SHOWN = 10;

export function readKeptTimings(): Timings {
  return JSON.parse(readFileSync(KEPT_TIMINGS, 'utf8'));
}

function slowestFirst(timings: Timings): [file: string, seconds: number][] {
  return Object.entries(timings)
    .map(([file, seconds]): [string, number] => [file, Math.round(seconds * 10) / 10])
    .sort(([, one], [, other]) => other - one);
}

export function writeTimings(file: string, timings: Timings): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(Object.fromEntries(slowestFirst(timings)), null, 2)}\n`);
}

/** The slowest files, each with its kept figure for comparison. */
export function describeSlowest(timings: Timings): string {
  const kept = readKeptTimings();
  const lines = slowestFirst(timings)
    .slice(0, SLOWEST_SHOWN)
    .map(([file, seconds]) => {
      const before = file in kept ? `kept: ${kept[file]} s` : 'new';
      return `${seconds.toFixed(1).padStart(7)} s  ${file} (${before})`;
    });
  return [`Slowest files (all are in ${LATEST_TIMINGS}):`, ...lines].join('\n');
}
