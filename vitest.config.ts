import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{client,models,realtime,scripts,server}/**/*.test.ts'],
    globalSetup: 'server/testing/global-setup.ts',
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
  },
});
