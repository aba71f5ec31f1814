import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const FOLDERS = '{client,models,realtime,scripts,server}';
// These need slapd, nginx or git-lfs, which take root to install, so `npm test` leaves them out.
const INTEROP = `${FOLDERS}/**/*.interop.test.ts`;

/** These take minutes. Left to their small size, they would start last and run alone. */
const LONGEST = /\/(chaos|rights|cli|reducer|package)\.test\.ts$/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (LONGEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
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
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
  },
}));
