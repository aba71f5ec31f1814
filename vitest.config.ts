import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { relative } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { readKeptTimings } from './scripts/test-timings.ts';

const FOLDERS = '{client,models,realtime,scripts,server}';
// These need programs such as slapd, nginx or Gitea, so `npm test` leaves them out.
const INTEROP = `${FOLDERS}/**/*.interop.test.ts`;

/** A file that has no timing yet is taken to be fairly slow. */
const UNKNOWN_SECONDS = 10;

function needsDom({ moduleId }: TestSpecification): boolean {
  return readFileSync(moduleId, 'utf8').includes('@vitest-environment');
}

/**
 * A slow file that started last would run alone, with the other cores idle. Those that need a DOM
 * go together: a worker is replaced, and loads everything again, whenever its environment changes.
 */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const timings = readKeptTimings();
    const secondsOf = ({ moduleId }: TestSpecification): number =>
      timings[relative('.', moduleId)] ?? UNKNOWN_SECONDS;
    const sorted = files.toSorted((one, other) => secondsOf(other) - secondsOf(one));
    return [...sorted.filter(needsDom), ...sorted.filter((file) => !needsDom(file))];
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === 'interop' ? [INTEROP] : [`${FOLDERS}/**/*.test.{ts,tsx}`],
    exclude: mode === 'interop' || mode === 'all' ? [] : [INTEROP],
    globalSetup: 'server/testing/global-setup.ts',
    setupFiles: 'server/testing/file-setup.ts',
    // Each waits for MongoDB and Git much of the time.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    // Each file has its own server and database. Loading and warming up the code once saves minutes.
    isolate: false,
    // Running a few files is mostly compiling the server, unless that is kept between runs.
    experimental: { fsModuleCache: true },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 50 } },
  },
}));
