import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.ts';
import { findProgram } from './server/core/programs.ts';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './server/testing/global-setup.ts',
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  use: {
    viewport: { width: 1280, height: 800 },
    // A click waits for a menu or a dialog to stop moving, and each frame is drawn in software.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    {
      // The Firefox that people install, driven over WebDriver BiDi.
      name: 'firefox',
      testMatch: 'main-story.spec.ts',
      use: {
        browserName: 'firefox',
        channel: 'moz-firefox',
        launchOptions: { executablePath: findProgram(['firefox', 'firefox-esr']) ?? undefined },
      },
    },
    {
      name: 'chromium',
      // Drawing through an emulated graphics card takes more time than drawing without one.
      use: { launchOptions: { executablePath: findChromium(), args: ['--disable-gpu'] } },
    },
  ],
});
