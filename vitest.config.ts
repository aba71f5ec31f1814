import { defineConfig } from 'vitest/config';

const FOLDERS = '{client,models,realtime,scripts,server}';
// These need slapd, nginx or git-lfs, which take root to install, so `npm test` leaves them out.
const INTEROP = `${FOLDERS}/**/*.interop.test.ts`;

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === 'interop' ? [INTEROP] : [`${FOLDERS}/**/*.test.ts`],
    exclude: mode === 'interop' ? [] : [INTEROP],
    globalSetup: 'server/testing/global-setup.ts',
    maxWorkers: 2,
    // Each file has its own server and database. Loading and warming up the code once saves minutes.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
  },
}));
